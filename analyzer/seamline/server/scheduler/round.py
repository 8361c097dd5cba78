"""One round: from a claim to what should be written."""

import logging
import random
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from seamline.analysis.results.questions import Answer
from seamline.analysis.runs.exchanges import Exchange, exchanges_in
from seamline.analysis.runs.joins import Join
from seamline.analysis.runs.traces import looks_back_from
from seamline.server.scheduler.analyst import Analysis, RunTask
from seamline.server.scheduler.grouping import Group, find_groups
from seamline.server.scheduler.notes import FULL_RUN, unscorable
from seamline.server.scheduler.pool import AnyAnalyst
from seamline.server.scheduler.timing import Timing, origin_of, size_of
from seamline.store.conversations import exchanges_around
from seamline.store.interface import SECOND_NS, Store
from seamline.store.work import (
    CLAIM_BYTES,
    LARGE_BYTES,
    Claim,
    GroupResults,
    Membership,
    Outcome,
    Plan,
    TraceState,
)

log = logging.getLogger("seamline.scoring")

# The claimed traces and their neighbours together, unless the claim is for large runs.
_MOST_BYTES = 4 * CLAIM_BYTES


@dataclass(slots=True)
class Round:
    store: Store
    claim: Claim
    large: bool
    analyst: AnyAnalyst
    rules_version: str
    # A model's answers in these runs, if there is a grader.
    answers: Callable[[Collection[str]], Mapping[str, Answer]] | None
    timing: Timing
    clock: Callable[[], int]
    now_ns: int = field(init=False)
    outcome: Outcome = field(default_factory=Outcome)
    _bytes_read: int = 0
    _exchanges: dict[str, Exchange] = field(default_factory=dict)

    def run(self, *, give_up: bool) -> Outcome:
        self.now_ns = self.clock()
        if give_up:
            self._give_up(self.claim.traces[0])
            return self.outcome
        unconfirmed = self._confirm([trace for trace in self.claim.traces if trace.plan.final])
        early = {t: at for t in self.claim.traces if (at := self.timing.worth_reading_at([t])) > self.now_ns}
        seeds = [trace for trace in self.claim.traces if not trace.plan.final and trace not in early]
        groups = find_groups(self.store.work, self.claim, seeds, self._read)
        if ready := [group for group in groups if not group.blocked]:
            self._look_back(ready)
            for group, analysis in zip(ready, self.analyst.score([self._task(g.traces) for g in ready]), strict=True):
                self._write(group, analysis)
        for group in groups:
            if group.blocked:
                self._postpone(group)
        # A trace may have been reached from another since.
        reached = {trace.id for group in groups for trace in group.traces}
        self.outcome.confirmed = [trace for trace in self.outcome.confirmed if trace.id not in reached]
        for trace, at_ns in ({t: at for t, at in early.items() if not t.plan.final} | unconfirmed).items():
            if trace.id not in reached:
                plan = replace(trace.plan, final=None) if trace.plan.final else replace(trace.plan, read_ns=at_ns)
                self.outcome.postponed.append((trace, at_ns, plan))
        return self.outcome

    def _confirm(self, traces: list[TraceState]) -> dict[TraceState, int]:
        """Settle the runs that nothing has happened to since they were scored. Returns the other traces, due now."""
        groups: dict[Membership | None, list[TraceState]] = defaultdict(list)
        for trace in traces:
            groups[trace.group].append(trace)
        if partial := [group for group, members in groups.items() if group and len(members) < group.traces]:
            work, claimed = self.store.work, {trace.id for trace in traces}
            for trace in work.hold(self.claim, set(work.members(partial)) - claimed):
                groups[trace.group].append(trace)
        stale = set()
        for members in groups.values():
            unchanged = all(trace.plan.final == self.rules_version and not trace.busy for trace in members)
            if unchanged and self.now_ns >= self.timing.settles_at(members, ended=True):
                self.outcome.confirmed += members
            else:
                stale.update(members)
        return {trace: trace.last_ns for trace in traces if trace in stale}

    def _read(self, traces: Sequence[TraceState]) -> dict[TraceState, Sequence[Join]]:
        """The joins of those of the traces that this round can take on."""
        runs: dict[object, list[TraceState]] = defaultdict(list)
        for trace in traces:
            runs[trace.group or trace.id].append(trace)
        taken = []
        for run in runs.values():
            size = size_of(run)
            fits = self.large or (size < LARGE_BYTES and self._bytes_read + size <= _MOST_BYTES)
            if fits and not any(trace.busy for trace in run):
                self._bytes_read += size
                taken += run
        joins: dict[str, list[Join]] = {trace.id: [] for trace in taken}
        for join in self.analyst.read(self.store.packed_records(joins)) if taken else ():
            joins[join.trace_id].append(join)
        self._exchanges.update((one.trace_id, one) for found in joins.values() for one in exchanges_in(found))
        return {trace: joins[trace.id] for trace in taken}

    def _look_back(self, groups: Sequence[Group]) -> None:
        runs: dict[Exchange, list[str]] = {}
        for group in groups:
            trace_ids = [trace.id for trace in group.traces]
            if first := looks_back_from(filter(None, map(self._exchanges.get, trace_ids)), len(trace_ids)):
                runs[first] = trace_ids
        for firsts, earlier in exchanges_around(self.store.work, runs, later=False):
            if earlier:
                self.analyst.look_back([runs[first] for first in firsts], earlier)

    def _task(self, traces: Sequence[TraceState]) -> RunTask:
        run_ids = {trace.group.run_id for trace in traces if trace.group and trace.group.run_id}
        answers = self.answers(run_ids) if self.answers else None
        trace_ids = sorted(trace.id for trace in traces)
        if self.now_ns >= self.timing.settles_at(traces, ended=False):
            return RunTask(trace_ids, "yes", answers)
        quiet = self.now_ns >= self.timing.settles_at(traces, ended=True)
        return RunTask(trace_ids, "if ended" if quiet else "no", answers)

    def _write(self, group: Group, analysis: Analysis) -> None:
        traces, result = group.traces, analysis.result
        ended = result is None or result.ended or result.paused
        again_ns = self.timing.settles_at(traces, ended=ended)
        # With no agent activity there is nothing to wait for, unless it keeps growing and must be read less often.
        settled = result.settled if result else self.now_ns >= again_ns or not any(t.group for t in traces)
        if result and group.full:
            result.warnings.append(FULL_RUN)
        plan = Plan(
            read_ns=self.timing.next_reading_at(traces, self.now_ns),
            ended=ended if result else all(trace.plan.ended for trace in traces),
            run_bytes=size_of(traces),
            final=self.rules_version if analysis.final else None,
        )
        scored = GroupResults(traces, result, origin_of(traces), None if settled else again_ns, group.full, plan)
        scored.quotes_from_ns = analysis.quotes_from_ns
        self.outcome.scored.append(scored)

    def _postpone(self, group: Group) -> None:
        """Part of the run is in another round, or it needs a claim for large runs."""
        size, at_ns = size_of(group.traces), min(trace.last_ns for trace in group.traces)
        if any(trace.busy for trace in group.traces):
            # At random, so that two rounds that met do not meet again.
            now_ns = self.clock()
            at_ns = now_ns + SECOND_NS // 20 + round(random.uniform(0, 2) * (now_ns - self.now_ns))
        else:
            size = max(size, LARGE_BYTES)
        # Whoever waited for it to be scored still does.
        hurry = origin_of(group.traces) != "live" and size < LARGE_BYTES
        if size >= LARGE_BYTES:
            at_ns = max(at_ns, self.timing.worth_reading_at(group.traces))
        for trace in group.traces:
            if trace.waiting and not trace.busy:
                plan = Plan(at_ns, trace.plan.ended, size, None, hurry or trace.plan.hurry)
                self.outcome.postponed.append((trace, at_ns, plan))

    def _give_up(self, trace: TraceState) -> None:
        work = self.store.work
        traces = work.hold(self.claim, {trace.id, *work.members([trace.group] if trace.group else [])})
        if any(member.busy for member in traces):
            self._postpone(Group(traces, full=False, blocked=True))
            return
        result = unscorable(traces, trace.failures, self.rules_version)
        log.error("gave up on scoring run %s after %d attempts", result.id, trace.failures)
        self.outcome.scored.append(GroupResults(traces, result, origin_of(traces), None))
