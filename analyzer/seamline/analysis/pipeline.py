"""Runs the stages in order, and keeps a fault in one of them from reaching any other run."""

import logging
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from seamline.analysis.contracts.agents import counted_name, without_ids
from seamline.analysis.dialects.nodes import environment_of, service_of
from seamline.analysis.handoffs.finding import find_handoffs
from seamline.analysis.handoffs.model import Handoff
from seamline.analysis.progress.stuck import is_work, stuck_steps
from seamline.analysis.progress.subgoals import Progress, follow
from seamline.analysis.results.questions import Answer, Inquiry, Question
from seamline.analysis.results.runs import RunResult
from seamline.analysis.results.verdicts import Verdict
from seamline.analysis.rules import Rules
from seamline.analysis.runs.assembly import assemble_run
from seamline.analysis.runs.conversations import Conversations
from seamline.analysis.runs.exchanges import Exchange
from seamline.analysis.runs.joins import group_traces
from seamline.analysis.runs.model import Run
from seamline.analysis.runs.traces import Trace, add_earlier_turns, read_traces
from seamline.analysis.scorecard.configuration import fingerprint
from seamline.analysis.scorecard.scoring import HandoffScorer, ScoredHandoff
from seamline.analysis.scorecard.tool_kinds import ToolKinds
from seamline.analysis.usage import tokens_of
from seamline_collector.records import Batch

log = logging.getLogger(__name__)


@dataclass(slots=True)
class ScoredRun:
    """A result beside the steps that it was made from."""

    run: Run
    result: RunResult
    # In the order of `result.handoffs`.
    scored: list[ScoredHandoff] = field(default_factory=list)
    progress: Progress | None = None
    answered: list[tuple[Question, Answer]] = field(default_factory=list)

    @property
    def handoffs(self) -> list[Handoff]:
        return [scored.handoff for scored in self.scored]


def analyze(batch: Batch, rules: Rules) -> list[RunResult]:
    """Score every run in `batch`, which is taken to be complete. The runs are in time order."""
    results = (score_run(traces, rules, settled=True) for traces in split_runs(batch, rules))
    return sorted(filter(None, results), key=lambda result: (result.started_ns, result.id))


def split_runs(batch: Batch, rules: Rules, earlier: Sequence[Exchange] = ()) -> list[list[Trace]]:
    """Each run's traces, which also know the turns of their conversation's earlier runs in `batch` or `earlier`."""
    traces = {trace.id: trace for trace in read_traces(batch, rules.dialects, vocabulary=rules.vocabulary)}
    groups = group_traces(traces, (join for trace in traces.values() for join in trace.joins))
    runs = [[traces[trace_id] for trace_id in group] for group in groups]
    conversations = Conversations([*earlier, *(trace.opening.exchange for trace in traces.values() if trace.opening)])
    for run in runs:
        add_earlier_turns(run, conversations)
    return runs


def score_run(
    traces: Sequence[Trace], rules: Rules, *, settled: bool, answers: Mapping[str, Answer] | None = None
) -> RunResult | None:
    """Score the traces of one run; None if no agent was at work. A fault is noted in `warnings`, never raised.

    `answers` holds a model's answers by the key of their question; those still open are in the result's `questions`.
    Without it, no question is raised.
    """
    scored = read_run(traces, rules, settled=settled, answers=answers)
    return scored.result if scored else None


def read_run(
    traces: Sequence[Trace], rules: Rules, *, settled: bool, answers: Mapping[str, Answer] | None = None
) -> ScoredRun | None:
    """Like `score_run`, for callers that also need the run's steps and handoffs."""
    try:
        run = assemble_run(traces, settled=settled)
    except Exception as error:
        run = _bare_run(traces, settled, _describe("assembling the run", error))
    if run is None:
        return None
    found = ScoredRun(run, _result(run, rules))
    inquiry = None if answers is None else Inquiry(answers)
    with _noting_faults(run, "finding handoffs"):
        scorer = HandoffScorer(run, find_handoffs(run, rules.vocabulary), rules, inquiry)
        found.result.paused = run.paused
        found.result.input_tokens, found.result.output_tokens = tokens_of(run.turns)
        if scorer.dimensions:
            found.result.dimensions = scorer.dimensions.of_run
        for handoff in scorer.handoffs:
            with _noting_faults(run, f"scoring handoff {handoff.id}"):
                found.scored.append(scorer.score(handoff))
    for scored in found.scored:
        _fold_names(scored.verdict, rules)
        found.result.handoffs.append(scored.verdict)
        found.result.reviews += scored.reviews
    with _noting_faults(run, "measuring progress"):
        _add_progress(found, rules, inquiry)
    if inquiry:
        found.result.questions, found.answered = inquiry.open, inquiry.answered
    found.result.warnings = list(dict.fromkeys(run.warnings))
    return found


def _fold_names(verdict: Verdict, rules: Rules) -> None:
    """After scoring, which must tell one instance of an agent from another."""
    names = {name: counted_name(name, verdict.service, rules.agents) for name in (verdict.sender, verdict.receiver)}
    if all(name == counted for name, counted in names.items()):
        return
    verdict.sender, verdict.receiver = names[verdict.sender], names[verdict.receiver]
    found = verdict.configuration
    found.models = {names[agent]: model for agent, model in found.models.items()}
    found.prompts = {names[agent]: prompt for agent, prompt in found.prompts.items()}
    found.permissions = {names[agent]: granted for agent, granted in found.permissions.items()}
    # A handoff tool is named after its receiver.
    found.tools = {names[agent]: sorted(set(map(without_ids, tools))) for agent, tools in found.tools.items()}
    verdict.config = fingerprint(found)


def _add_progress(found: ScoredRun, rules: Rules, inquiry: Inquiry | None) -> None:
    run, result = found.run, found.result
    work = [step for turn in run.turns for step in turn.steps if is_work(step)]
    result.steps = len(work)
    if person := next((handoff for handoff in found.handoffs if _reached_a_person(handoff)), None):
        result.steps_before_human = sum(step.span.start_ns < person.at_ns for step in work)
    if progress := follow(run, rules.workflows, inquiry):
        found.progress = progress
        result.workflow, result.reference_steps = progress.workflow.name, progress.workflow.reference_steps
        result.progress, result.stuck_at = progress.share, progress.stuck_at.name if progress.stuck_at else None
        result.subgoals = progress.results()
        result.stuck_steps = stuck_steps(run, progress, ToolKinds(rules.scorecard).reads)


def _reached_a_person(handoff: Handoff) -> bool:
    return handoff.kind == "human" and handoff.delivery in ("received", "unseen")


def _result(run: Run, rules: Rules) -> RunResult:
    return RunResult(
        id=run.id,
        trace_ids=run.trace_ids,
        started_ns=run.start_ns,
        ended_ns=run.end_ns,
        environment=run.environment,
        service=run.service,
        framework=run.framework,
        conversation_id=run.conversation_id,
        spans=len(run.spans),
        steps=0,
        ended=run.ended,
        paused=False,
        settled=run.settled,
        rules_version=rules.version,
    )


def _bare_run(traces: Sequence[Trace], settled: bool, warning: str) -> Run | None:
    """Stands in for a run that could not be assembled, so that the fault has a row to be seen in."""
    spans = [span for trace in traces for span in trace.spans]
    if not spans:
        return None
    first = min(spans, key=lambda span: (span.start_ns, span.trace_id, span.span_id))
    return Run(
        id=first.trace_id,
        trace_ids=sorted(trace.id for trace in traces),
        spans=spans,
        logs=[],
        turns=[],
        start_ns=first.start_ns,
        end_ns=max(span.end_ns for span in spans),
        service=service_of(first),
        environment=environment_of(first),
        framework="unknown",
        ended=all(trace.ended for trace in traces),
        settled=settled,
        warnings=[warning],
    )


@contextmanager
def _noting_faults(run: Run, stage: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        run.warnings.append(_describe(stage, error))


def _describe(stage: str, error: Exception) -> str:
    """Names the place and not the message, which may quote the trace."""
    log.debug("fault while %s", stage, exc_info=error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"internal error while {stage}: {type(error).__name__} in {place.name}, line {place.lineno}"
