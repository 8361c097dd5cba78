"""Scores labelled records with and without the grader, and compares."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from seamline.analysis.pipeline import score_run, split_runs
from seamline.analysis.results.verdicts import CHECK_IDS, CheckId, Status
from seamline.analysis.rules import Rules
from seamline.analysis.runs.exchanges import Exchange
from seamline.grading.calibration.agreement import Agreement, agreement
from seamline.grading.grader.on_demand import OnDemand
from seamline_collector.records import Batch


@dataclass(frozen=True, slots=True)
class TrueStatus:
    handoff_id: str
    check_id: CheckId
    status: Status
    # Where a reader finds it: a handoff's id, or a file and a line.
    place: str
    note: str = ""


@dataclass(slots=True)
class LabelledBatch:
    batch: Batch
    rules: Rules
    truths: list[TrueStatus]
    settled: bool = True
    earlier: Sequence[Exchange] = ()


@dataclass(frozen=True, slots=True)
class LabelComparison:
    place: str
    handoff_id: str
    check_id: CheckId
    label: Status
    rules: Status
    grader: Status | None
    note: str


@dataclass(frozen=True, slots=True)
class CheckReport:
    check_id: CheckId
    rules: Agreement
    grader: Agreement | None


@dataclass(frozen=True, slots=True)
class GraderUse:
    model: str
    prompt_version: str
    questions: dict[str, int]


@dataclass(slots=True)
class CalibrationReport:
    checks: list[CheckReport] = field(default_factory=list)
    disagreements: list[LabelComparison] = field(default_factory=list)
    # The labels that could not be compared, each with its place and the reason.
    skipped: list[str] = field(default_factory=list)
    grader: GraderUse | None = None


def calibrate(samples: Iterable[LabelledBatch], grader: OnDemand | None) -> CalibrationReport:
    report = CalibrationReport()
    compared = [one for sample in samples for one in _compare(sample, grader, report.skipped)]
    for check_id in CHECK_IDS:
        if own := [one for one in compared if one.check_id == check_id]:
            graded = agreement([(one.label, one.grader or one.rules) for one in own]) if grader else None
            report.checks.append(CheckReport(check_id, agreement([(one.label, one.rules) for one in own]), graded))
    report.disagreements = [one for one in compared if {one.rules, one.grader or one.rules} != {one.label}]
    if grader:
        report.grader = GraderUse(grader.model.name, grader.model.prompt_version, grader.counts())
    return report


def _compare(sample: LabelledBatch, grader: OnDemand | None, skipped: list[str]) -> Iterator[LabelComparison]:
    left: dict[str, list[TrueStatus]] = {}
    for truth in sample.truths:
        left.setdefault(truth.handoff_id, []).append(truth)
    for traces in split_runs(sample.batch, sample.rules, sample.earlier):
        run = score_run(traces, sample.rules, settled=sample.settled)
        if run is None or not any(verdict.id in left for verdict in run.handoffs):
            continue
        again = grader.score(traces, sample.rules, settled=sample.settled) if grader else None
        graded = {verdict.id: verdict for verdict in again.handoffs} if again else {}
        for verdict in run.handoffs:
            for truth in left.pop(verdict.id, ()):
                at = CHECK_IDS.index(truth.check_id)
                second = graded[verdict.id].checks[at].status if verdict.id in graded else None
                found = verdict.checks[at].status
                yield LabelComparison(truth.place, verdict.id, truth.check_id, truth.status, found, second, truth.note)
    skipped += [f"{truth.place}: the rules find no such handoff" for truths in left.values() for truth in truths]
