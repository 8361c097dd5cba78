"""The stored exchanges around some runs, so that each is scored as if its whole conversation had been read at once."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice

from seamline.analysis.rules import Rules
from seamline.analysis.runs.conversations import MOST_EXCHANGES, Conversations
from seamline.analysis.runs.exchanges import Exchange
from seamline.analysis.runs.traces import Trace, add_earlier_turns, looks_back_from, read_traces
from seamline.store.work import WorkQueue
from seamline_collector.records import Batch

# Twice the look-back, so that one reading serves many runs of a busy id. A portion is then at most about 64 MB.
_READ_AT_ONCE, _KEYS_AT_ONCE = 2 * MOST_EXCHANGES, 32


def exchanges_around(
    work: WorkQueue, exchanges: Iterable[Exchange], *, later: bool
) -> Iterator[tuple[list[Exchange], list[Exchange]]]:
    """In portions: some of `exchanges`, and at least the MOST_EXCHANGES that were stored before or after each."""

    def distance(exchange: Exchange) -> int:
        return exchange.at_ns if later else -exchange.at_ns

    waiting: dict[str, list[Exchange]] = defaultdict(list)
    for exchange in sorted(exchanges, key=distance):
        waiting[exchange.key].append(exchange)
    while starts := {key: each[0].at_ns for key, each in islice(waiting.items(), _KEYS_AT_ONCE)}:
        found = work.exchanges_from(starts, _READ_AT_ONCE, later=later)
        distances = defaultdict(list)
        for exchange in found:
            distances[exchange.key].append(distance(exchange))
        served = []
        for key in starts:
            edge = sorted(distances[key])[-MOST_EXCHANGES] if len(distances[key]) == _READ_AT_ONCE else None
            own = waiting.pop(key)
            count = sum(edge is None or distance(exchange) < edge for exchange in own)
            served += own[:count]
            if own[count:]:
                waiting[key] = own[count:]
        yield served, found


def requeue_later_runs(work: WorkQueue, changed: Iterable[Exchange], but_for: Container[str]) -> None:
    """Call once these exchanges are saved. A later run may have been scored without them, or be in another claim."""
    for own, later in exchanges_around(work, changed, later=True):
        if later:
            conversations = Conversations({exchange.trace_id: exchange for exchange in (*own, *later)}.values())
            if trace_ids := [one.trace_id for one in conversations.dependents(own) if one.trace_id not in but_for]:
                work.requeue_traces(trace_ids)


def read_stored_run(work: WorkQueue, records: Batch, rules: Rules) -> Sequence[Trace]:
    """The traces of one run's records, with the earlier turns that its scorer was given."""
    traces = read_traces(records, rules.dialects, vocabulary=rules.vocabulary)
    add_earlier_turns(traces, Conversations(exchanges_before(work, traces)))
    return traces


def exchanges_before(work: WorkQueue, run: Sequence[Trace]) -> list[Exchange]:
    """Those that its scorer looks back over."""
    first = looks_back_from((trace.opening.exchange for trace in run if trace.opening), len(run))
    return work.exchanges_from({first.key: first.at_ns}, MOST_EXCHANGES) if first else []
