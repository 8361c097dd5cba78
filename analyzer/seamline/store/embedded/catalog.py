"""What is known of each trace. Those that wait are also kept in memory, in the order in which they are due.

Use it under the database's lock, and change it only after the matching commit.
"""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from weakref import WeakValueDictionary

import pyarrow as pa

from seamline.analysis.runs.joins import Join
from seamline.store.embedded.database import Database
from seamline.store.embedded.index import Index
from seamline.store.interface import Origin
from seamline.store.tables import AMONG, FLAG, INT, TEXT, Cursor, arrived_at, columns, insert, text_list, trace_hash
from seamline.store.work import (
    LARGE_BYTES,
    UNMEASURED_BYTES,
    Arrival,
    Membership,
    Plan,
    TraceState,
    more_urgent,
    weight_of,
)

_ARRIVALS = columns(
    trace_id=TEXT, trace_hash=pa.uint64(), arrived_ns=INT, spans=INT, logs=INT, waiting=TEXT,
    failures=INT, group_id=TEXT, group_traces=INT, group_ns=INT, run_id=TEXT, group_full=FLAG, size=INT,
)  # fmt: skip
_UNSCORED = (None,) * 6
_NO_PLAN = Plan()


@dataclass(eq=False, slots=True, weakref_slot=True)
class TraceEntry:
    id: str
    # In rising order. They say where the trace's rows are.
    arrivals: list[int] = field(default_factory=list)
    spans: int = 0
    logs: int = 0
    size: int = 0
    waiting: Origin | None = None
    group: Membership | None = None
    plan: Plan = _NO_PLAN
    # None while it is settled.
    due_ns: int | None = None
    # The token of the claim that has it.
    claim: int | None = None
    # Its share of the backlog.
    unseen: int = 0
    unseen_bytes: int = 0
    failures: int = 0
    # It was left waiting by an earlier process, perhaps because it killed that process.
    suspect: bool = False
    # Those that are stored, if that is known.
    joins: frozenset[Join] | None = None

    @property
    def large(self) -> bool:
        return weight_of(self.size, self.plan) >= LARGE_BYTES


class Catalog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._generation = -1
        self.index = Index(database.file.parent)
        self.waiting: dict[str, TraceEntry] = {}
        # The settled ones that someone is using, so that a trace never has two entries.
        self._in_use: WeakValueDictionary[str, TraceEntry] = WeakValueDictionary()
        # Heaps of the small and the large traces, with a run's together. A place that no longer holds is left in them.
        self._due: tuple[list[tuple[int, str, str]], ...] = ([], [])
        self.unseen = self.unseen_bytes = 0
        self.content_from_ns = 0

    def refresh(self, cursor: Cursor) -> None:
        """Read the queue from the file if it has been opened since the last call."""
        if self._generation == self._database.generation:
            return
        first = self._generation < 0
        if not first:
            # This process is alive, so no trace has killed it.
            cursor.execute("UPDATE stored.arrivals SET failures = NULL WHERE failures > 0")
        self.index.open(cursor)
        self.content_from_ns = cursor.execute("SELECT content_from_ns FROM stored.meta").fetchall()[0][0]
        entries = _read(cursor, "trace_hash IN (SELECT trace_hash FROM stored.arrivals WHERE waiting IS NOT NULL)")
        self.waiting, self._due, self.unseen, self.unseen_bytes = {}, ([], []), 0, 0
        self._in_use.clear()
        for entry in entries:
            if entry.waiting:
                entry.suspect = first
                self.schedule(entry, entry.arrivals[-1], unseen=entry.spans + entry.logs)
        self._generation = self._database.generation

    def find(self, cursor: Cursor, trace_ids: Iterable[str]) -> dict[str, TraceEntry]:
        """Those of the traces that are stored."""
        self.refresh(cursor)
        found, others = {}, []
        for trace_id in trace_ids:
            if entry := self.waiting.get(trace_id) or self._in_use.get(trace_id):
                found[trace_id] = entry
            else:
                others.append(trace_id)
        if others and (times := self.index.arrivals_of_traces(others)) != []:
            where = f"{arrived_at(times)} AND trace_id IN {AMONG}"
            for entry in _read(cursor, where, text_list(others)):
                found[entry.id] = self._in_use[entry.id] = entry
        return found

    @contextmanager
    def arriving(self, gains: Mapping[str, Arrival], known: Mapping[str, TraceEntry]) -> Iterator[Cursor]:
        """A transaction for these traces' new records, which also queues them. `known` is what `find` gave for them."""
        rows = [
            (trace_id, trace_hash(trace_id), g.arrived_ns, g.spans, g.logs, g.origin, *_UNSCORED, g.size)
            for trace_id, g in gains.items()
        ]
        self.index.add_traces((row[1], row[2]) for row in rows)
        with self._database.writing() as cursor:
            yield cursor
            insert(cursor, "arrivals", _ARRIVALS, rows)
        for trace_id, gain in gains.items():
            self._grow(known.get(trace_id) or TraceEntry(trace_id, joins=frozenset()), gain)

    def _grow(self, entry: TraceEntry, gain: Arrival) -> None:
        entry.arrivals.append(gain.arrived_ns)
        entry.spans += gain.spans
        entry.logs += gain.logs
        entry.size += gain.size
        if gain.origin:
            entry.waiting = more_urgent(entry.waiting, gain.origin)
            if gain.has_root and not entry.plan.ended:
                entry.plan = Plan(0, True, entry.plan.run_bytes, None, entry.plan.hurry)
            elif entry.plan.final:
                entry.plan = replace(entry.plan, final=None)
            due_ns = max(gain.arrived_ns, entry.plan.read_ns or 0)
            self.schedule(entry, due_ns, unseen=gain.spans + gain.logs if due_ns == gain.arrived_ns else 0)

    def frozen(self, entry: TraceEntry) -> bool:
        return not entry.waiting and entry.group is not None and entry.group.first_ns < self.content_from_ns

    def state(self, entry: TraceEntry, *, busy: bool = False) -> TraceState:
        return TraceState(
            entry.id, entry.spans, entry.logs, entry.size, entry.arrivals[0], entry.arrivals[-1], entry.waiting,
            entry.group, self.frozen(entry), entry.plan, entry.failures, busy,
        )  # fmt: skip

    def schedule(self, entry: TraceEntry, due_ns: int, unseen: int = 0) -> None:
        """Make a waiting trace due at this time, unless it is due earlier."""
        self.waiting[entry.id] = entry
        if unseen:
            self._count_unseen(entry, entry.unseen + unseen)
        entry.due_ns = due_ns if entry.due_ns is None else min(due_ns, entry.due_ns)
        if entry.claim is None:
            heapq.heappush(self._due[entry.large], (entry.due_ns, entry.group.id if entry.group else "", entry.id))

    def mark_seen(self, entry: TraceEntry) -> None:
        self._count_unseen(entry, 0)
        entry.due_ns = None

    def _count_unseen(self, entry: TraceEntry, records: int) -> None:
        size = min(entry.size, LARGE_BYTES) if records and entry.waiting == "live" else 0
        self.unseen += records - entry.unseen
        self.unseen_bytes += size - entry.unseen_bytes
        entry.unseen, entry.unseen_bytes = records, size

    def settle(self, entry: TraceEntry) -> None:
        self.mark_seen(entry)
        entry.waiting, entry.suspect, entry.joins, entry.plan = None, False, None, _NO_PLAN
        self.waiting.pop(entry.id, None)
        self._in_use[entry.id] = entry

    def next_due(self, *, large: bool) -> TraceEntry | None:
        """The unclaimed trace that is due first. Claim it, or move its time, to get at the next."""
        heap = self._due[large]
        while heap:
            due_ns, _, trace_id = heap[0]
            entry = self.waiting.get(trace_id)
            if entry and entry.due_ns == due_ns and entry.claim is None and entry.large == large:
                return entry
            heapq.heappop(heap)
        return None

    def earliest_due(self) -> list[int]:
        """Of the small and of the large traces. Safe without the lock, and perhaps a little early."""
        return [due_ns for heap in self._due for due_ns, _, _ in heap[:1]]

    def forget_cached(self) -> None:
        """Call when rows have been deleted."""
        self._in_use.clear()
        for entry in self.waiting.values():
            entry.joins = None

    def forget(self, trace_ids: Iterable[str]) -> None:
        for trace_id in trace_ids:
            if entry := self.waiting.pop(trace_id, None):
                self.mark_seen(entry)
        self.forget_cached()


def _read(cursor: Cursor, where: str, *parameters: str) -> list[TraceEntry]:
    rows = cursor.execute(
        "SELECT trace_id, arrived_ns, spans, logs, size, waiting, failures, group_id, group_traces, group_ns, run_id,"
        f" group_full FROM stored.arrivals WHERE {where} ORDER BY arrived_ns",
        parameters,
    ).fetchall()
    entries: dict[str, TraceEntry] = {}
    for trace_id, arrived_ns, spans, logs, size, waiting, failures, *group in rows:
        entry = entries.get(trace_id) or entries.setdefault(trace_id, TraceEntry(trace_id))
        entry.arrivals.append(arrived_ns)
        entry.spans += spans
        entry.logs += logs
        entry.size += UNMEASURED_BYTES * (spans + logs) if size is None else size
        entry.waiting = more_urgent(entry.waiting, waiting)
        entry.failures = max(entry.failures, failures or 0)
        if group[0] is not None:
            entry.group = Membership(*group)
    return list(entries.values())
