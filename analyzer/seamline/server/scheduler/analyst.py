"""The analysis that one round asks for. It knows no store, so that it can run in a worker process."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import msgspec

from seamline.analysis.pipeline import score_run
from seamline.analysis.results.questions import Answer
from seamline.analysis.results.runs import RunResult
from seamline.analysis.rules import Rules
from seamline.analysis.runs.conversations import Conversations
from seamline.analysis.runs.exchanges import Exchange
from seamline.analysis.runs.joins import Join
from seamline.analysis.runs.traces import Trace, add_earlier_turns, read_traces
from seamline.store.packed import PackedRecords
from seamline_collector.surrogates import without_surrogates

# A span that is still on its way could disprove these, so they are not shown before the run settles.
DEFECTS_OF_ABSENCE = frozenset({"never_received", "missed", "wrong_destination"})


@dataclass(frozen=True, slots=True)
class RunTask:
    trace_ids: list[str]
    # Whether it has been quiet for long enough to settle.
    settles: Literal["no", "if ended", "yes"]
    # A model's, by the key of their question. None if there is no grader.
    answers: Mapping[str, Answer] | None


@dataclass(frozen=True, slots=True)
class Analysis:
    # None if there is no agent activity.
    result: RunResult | None
    # It is unsettled, but unless more arrives, settling will change nothing else.
    final: bool = False
    # See `GroupResults`.
    quotes_from_ns: int | None = None


class Analyst:
    """`on_trace` hears of each trace as work on it, or on its run, begins."""

    def __init__(self, rules: Rules, on_trace: Callable[[str], object]) -> None:
        self._rules, self._on_trace = rules, on_trace
        self._traces: dict[str, Trace] = {}

    def read(self, records: PackedRecords) -> list[Join]:
        """Keep these whole traces for `score`, and return their joins."""
        traces = read_traces(records.unpack(), self._rules.dialects, self._on_trace, self._rules.vocabulary)
        self._traces.update((trace.id, trace) for trace in traces)
        exchanges = (trace.opening.exchange.as_join() for trace in traces if trace.opening)
        return [*(join for trace in traces for join in trace.joins), *exchanges]

    def look_back(self, runs: Sequence[Sequence[str]], earlier: Sequence[Exchange]) -> None:
        """Give these runs, each known by its traces, what they lack of their conversations."""
        conversations = Conversations(earlier)
        for trace_ids in runs:
            self._on_trace(trace_ids[0])
            add_earlier_turns([self._traces[one] for one in trace_ids if one in self._traces], conversations)

    def score(self, tasks: Sequence[RunTask]) -> list[Analysis]:
        """Ends the round, and forgets what was read."""
        traces, self._traces = self._traces, {}
        analyses = []
        for task in tasks:
            self._on_trace(task.trace_ids[0])
            # A trace whose content has expired was never read.
            run = [traces.pop(one) for one in task.trace_ids if one in traces]
            quotes_from_ns = next((trace.earlier_turns.arrived_ns for trace in run if trace.earlier_turns), None)
            analyses.append(replace(self._score(run, task), quotes_from_ns=quotes_from_ns))
        return analyses

    def _score(self, traces: list[Trace], task: RunTask) -> Analysis:
        def scored(*, settled: bool) -> RunResult | None:
            result = score_run(traces, self._rules, settled=settled, answers=task.answers)
            return result and _with_valid_text(result)

        if not any(trace.has_agents for trace in traces):
            return Analysis(None, final=True)
        ended = all(trace.ended for trace in traces)
        if task.settles == "yes" or (task.settles == "if ended" and ended):
            return Analysis(scored(settled=True))
        if ended and all(trace.whole for trace in traces):
            result = scored(settled=True)
            if result and _can_show_early(result):
                result.settled = False
                for verdict in result.handoffs:
                    verdict.settled = False
                return Analysis(result, final=True)
        result = scored(settled=False)
        return Analysis(scored(settled=True) if task.settles == "if ended" and result and result.paused else result)


def _can_show_early(result: RunResult) -> bool:
    return all(DEFECTS_OF_ABSENCE.isdisjoint(one.defects) for one in result.handoffs)


def _with_valid_text(result: RunResult) -> RunResult:
    """JSON inside an attribute can spell half of a surrogate pair, which UTF-8 cannot hold."""
    try:
        msgspec.msgpack.encode(result)
    except UnicodeEncodeError:
        result = msgspec.convert(without_surrogates(msgspec.to_builtins(result)), RunResult)
        result.warnings.append("text that is not valid Unicode was replaced")
    return result
