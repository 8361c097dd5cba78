"""From some claimed traces to every group that they bear on."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from seamline.analysis.runs.exchanges import exchanges_in
from seamline.analysis.runs.joins import Join, group_traces
from seamline.server.scheduler.pairing import Pair, find_pairs
from seamline.store.conversations import requeue_later_runs
from seamline.store.interface import MAX_RUN_SPANS
from seamline.store.work import Claim, Membership, TraceState, WorkQueue

# It leaves out the traces that cannot be read now.
JoinsOf = Callable[[Sequence[TraceState]], dict[TraceState, Sequence[Join]]]


@dataclass(slots=True)
class Group:
    traces: list[TraceState]
    full: bool
    # It cannot be written: one of its traces was not read, or that is so in a group that it shares stored results with.
    blocked: bool


def find_groups(work: WorkQueue, claim: Claim, seeds: Sequence[TraceState], joins_of: JoinsOf) -> list[Group]:
    """The groups that the seeds are in now, and those that anything once grouped with them is in now."""
    search = _Search(work, claim, joins_of)
    search.run(seeds)
    links = [Join(one, "links", other) for one, other in search.pairs]
    links += [Join(t.id, "links", t.group.id) for t in search.inside.values() if t.group and t.group.full]
    blocked = set()
    if search.unread:
        shared = [Join(t.id, "links", t.group.id) for t in search.inside.values() if t.group]
        everything = {*search.inside, *(link.key for link in shared)}
        for trace_ids in group_traces(everything, links + shared):
            if not search.unread.isdisjoint(trace_ids):
                blocked.update(trace_ids)
    return [
        Group(traces, full, traces[0].id in blocked)
        for trace_ids in group_traces(search.inside, links)
        for traces, full in _cut_to_limit([search.inside[trace_id] for trace_id in trace_ids])
    ]


class _Search:
    def __init__(self, work: WorkQueue, claim: Claim, joins_of: JoinsOf) -> None:
        self._work, self._claim, self._joins_of = work, claim, joins_of
        self._states: dict[str, TraceState | None] = {}
        self._joins: dict[str, Sequence[Join]] = {}
        self._listed: set[Membership] = set()
        self.inside: dict[str, TraceState] = {}
        self.pairs: set[Pair] = set()
        self.unread: set[str] = set()

    def run(self, seeds: Sequence[TraceState]) -> None:
        self._states.update((trace.id, trace) for trace in seeds)
        new, unsure = list(seeds), False
        while new:
            self._enter(new)
            new = self._neighbours(new)
            # A neighbour's joins are saved only when it is reached. If they changed, earlier pairs may not hold.
            unsure = unsure or bool(new)
            if unsure and not new:
                self.pairs.clear()
                new, unsure = self._neighbours(list(self.inside.values())), True

    def _enter(self, traces: list[TraceState]) -> None:
        joins = self._joins_of(traces)
        changed = self._work.save_joins(self._claim, joins)
        self.inside.update((trace.id, trace) for trace in traces)
        self._joins.update((trace.id, found) for trace, found in joins.items())
        self.unread.update(trace.id for trace in traces if trace not in joins)
        requeue_later_runs(self._work, exchanges_in(join for trace in changed for join in joins[trace]), self._joins)

    def _neighbours(self, traces: list[TraceState]) -> list[TraceState]:
        read = [trace.id for trace in traces if trace.id in self._joins]
        pairs = find_pairs(self._work, [join for trace_id in read for join in self._joins[trace_id]], read)
        groups = {trace.group for trace in traces if trace.group and trace.group.traces > 1} - self._listed
        self._listed |= groups
        found = Counter(trace.group for trace in self.inside.values())
        reached = set(self._work.members([group for group in groups if found[group] < group.traces]))
        if unknown := reached.union(*pairs) - self._states.keys():
            self._states.update(dict.fromkeys(unknown))
            self._states.update((trace.id, trace) for trace in self._work.hold(self._claim, unknown))
        for pair in pairs:
            if _may_join(self._states[pair[0]], self._states[pair[1]]):
                self.pairs.add(pair)
                reached.update(pair)
        return [state for trace_id in sorted(reached - self.inside.keys()) if (state := self._states[trace_id])]


def _may_join(one: TraceState | None, other: TraceState | None) -> bool:
    if one is None or other is None:
        return False
    closed = any(trace.frozen or (trace.group and trace.group.full) for trace in (one, other))
    return not closed or one.group == other.group


def _cut_to_limit(traces: list[TraceState]) -> Iterator[tuple[list[TraceState], bool]]:
    """Cut an oversized group in order of arrival. Each part but the last is full, and takes no further trace."""
    part: list[TraceState] = []
    spans = 0
    for trace in sorted(traces, key=lambda trace: (trace.first_ns, trace.id)):
        if part and spans + trace.spans > MAX_RUN_SPANS:
            yield part, True
            part, spans = [], 0
        part.append(trace)
        spans += trace.spans
    yield part, any(trace.group and trace.group.full for trace in part)
