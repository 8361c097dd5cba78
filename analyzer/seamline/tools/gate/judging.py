"""Decides whether the gate passes. Everything that is printed or written is drawn from the result."""

from collections.abc import Sequence
from dataclasses import dataclass

from seamline.analysis.results.across_runs import faults_of, verdicts_of
from seamline.analysis.results.runs import RunResult
from seamline.analysis.results.verdicts import Verdict
from seamline.common.formats import counted
from seamline.tools.gate.baseline import Baseline, BaselineComparison, compare, summarize
from seamline.tools.gate.requirement import Requirement
from seamline.tools.gate.trials import CaseTrials, group_trials, pass_powers, wilson_interval

_MOST_WARNINGS = 20


@dataclass(frozen=True)
class GateResult:
    requirement: Requirement
    verdicts: Sequence[Verdict]
    # Those that are not on an ignored route, and those of them that do not meet the requirement.
    judged: list[Verdict]
    short: list[Verdict]
    # Other causes of failure, each under a short name.
    problems: dict[str, str]
    cases: list[CaseTrials]
    summary: Baseline
    comparison: BaselineComparison | None

    @property
    def passed(self) -> bool:
        return not self.short and not self.problems

    @property
    def headline(self) -> str:
        causes = list(self.problems.values())
        if self.judged:
            met = len(self.judged) - len(self.short)
            causes.append(f"{met:,} of {counted(len(self.judged), 'handoff')} met the requirement ({self.requirement})")
        ignored = len(self.verdicts) - len(self.judged)
        causes += [f"{ignored:,} ignored"] if ignored and self.judged else []
        return f"Gate {'passed' if self.passed else 'failed'}: {'; '.join(causes)}."

    @property
    def warnings(self) -> list[str]:
        drifted = [case for case in self.cases if case.drift][:_MOST_WARNINGS]
        return [f"the trials of case {c.case} have different fingerprints ({'; '.join(c.drift[:5])})" for c in drifted]

    @property
    def reliability(self) -> list[str]:
        if not self.cases:
            return []
        passes, trials = sum(case.passes for case in self.cases), sum(case.trials for case in self.cases)
        powers = [
            f"pass^{p.k} {p.value:.2f}" + (f" ({counted(p.cases, 'case')})" if p.cases < len(self.cases) else "")
            for p in pass_powers(self.cases)
        ]
        overall = f"{passes:,} of {counted(trials, 'trial')} passed (95% Wilson interval {interval(passes, trials)})"
        return [overall, ", ".join(powers)]

    @property
    def against_baseline(self) -> dict[str, list[str]]:
        """Headings with their lines; empty without a baseline."""
        if (found := self.comparison) is None:
            return {}
        sections = {
            "Worse than the baseline": found.worse or ["nothing"],
            "Better than the baseline": found.better,
            "Not in the baseline": found.new,
            "Changed in the configuration": found.changed or ["nothing that the traces record"],
        }
        return {heading: lines for heading, lines in sections.items() if lines}


def interval(passes: int, trials: int) -> str:
    low, high = wilson_interval(passes, trials)
    return f"{low:.0%} to {high:.0%}"


def judge(
    runs: Sequence[RunResult],
    requirement: Requirement,
    *,
    rules_version: str,
    command_status: int = 0,
    lost_spans: bool = False,
    baseline: Baseline | None = None,
    fail_if_worse: bool = False,
) -> GateResult:
    verdicts = verdicts_of(runs)
    judged = [verdict for verdict in verdicts if not verdict.ignored]
    summary = summarize(judged, rules_version)
    comparison = compare(baseline, summary) if baseline else None
    problems = {}
    if command_status:
        ending = f"was killed by signal {-command_status}" if command_status < 0 else f"exited with {command_status}"
        problems["command"] = f"the command {ending}"
    if lost_spans:
        problems["spans"] = "some spans or logs could not be received"
    if faults := faults_of(runs):
        problems["analysis"] = f"not everything could be scored ({faults[0]})"
    if not judged:
        problems["handoffs"] = "every handoff is on an ignored route" if verdicts else "no handoffs were found"
    if fail_if_worse and comparison and comparison.worse:
        problems["baseline"] = f"{counted(len(comparison.worse), 'result')} got worse than the baseline"
    short = [verdict for verdict in judged if not requirement.met_by(verdict)]
    cases = group_trials(judged, requirement)
    return GateResult(requirement, verdicts, judged, short, problems, cases, summary, comparison)


def alike(verdicts: Sequence[Verdict]) -> list[list[Verdict]]:
    """Those of one route with the same statuses, defects and losses, so that one scorecard can stand for all."""
    groups: dict[tuple[object, ...], list[Verdict]] = {}
    for v in sorted(verdicts, key=lambda verdict: not verdict.broken):
        statuses = tuple(check.status for check in v.checks)
        groups.setdefault((v.service, v.sender, v.receiver, statuses, *v.defects, *v.lost), []).append(v)
    return list(groups.values())
