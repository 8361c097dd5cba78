"""Which traces belong to one run.

A trace that stops short (a pause, a routing answer) *offers* keys, and one that carries on *wants* them. A want
takes only the nearest earlier offer of its key, so an id that an application reuses pairs traces off and never
gathers them into one.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import blake2b
from typing import Literal

from seamline_collector.records import LogRecord


@dataclass(frozen=True, slots=True)
class Join:
    trace_id: str
    # For "links", `key` is the id of the other trace, which offers nothing and may be earlier or later.
    # An "exchange" ties no traces together: it is the trace's part in the conversation that `key` names.
    role: Literal["offers", "wants", "links", "exchange"]
    key: str
    at_ns: int = 0
    # For "wants": how long before `at_ns` the offer may be. At most seven days.
    within_ns: int = 0
    # For "exchange": that, as JSON. It quotes the trace.
    exchange: str | None = None


def pair_traces(joins: Iterable[Join]) -> Iterator[tuple[str, str]]:
    """Each pair of traces that `joins` ties together."""
    offers: dict[str, list[tuple[int, str]]] = defaultdict(list)
    wants = []
    for join in joins:
        if join.role == "links":
            yield join.trace_id, join.key
        elif join.role == "offers":
            offers[join.key].append((join.at_ns, join.trace_id))
        elif join.role == "wants":
            wants.append(join)
    for candidates in offers.values():
        candidates.sort()
    for want in wants:
        candidates = offers.get(want.key, [])
        index = bisect_right(candidates, want.at_ns, key=lambda offer: offer[0]) - 1
        while index >= 0 and candidates[index][1] == want.trace_id:
            index -= 1
        if index >= 0 and want.at_ns - candidates[index][0] <= want.within_ns:
            yield want.trace_id, candidates[index][1]


def group_traces(trace_ids: Iterable[str], joins: Iterable[Join]) -> list[list[str]]:
    """Split `trace_ids` into runs. A join to a trace that is not among them is ignored."""
    leader = {trace_id: trace_id for trace_id in trace_ids}

    def find(trace_id: str) -> str:
        while leader[trace_id] != trace_id:
            leader[trace_id] = leader[leader[trace_id]]
            trace_id = leader[trace_id]
        return trace_id

    for one, other in pair_traces(joins):
        if one in leader and other in leader:
            leader[find(one)] = find(other)
    groups = defaultdict(list)
    for trace_id in sorted(leader):
        groups[find(trace_id)].append(trace_id)
    return list(groups.values())


def trace_id_for(log: LogRecord) -> str | None:
    """The trace to file a log record under. One with no trace that names a handoff gets a trace of its own."""
    if log.trace_id or "handoff.id" not in log.attributes:
        return log.trace_id
    return blake2b(f"{log.attributes['handoff.id']}\0{log.time_ns}".encode(), digest_size=16).hexdigest()
