"""The scorer's queue. Claims live in memory, as this process is the only one."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from seamline.analysis.runs.exchanges import Exchange
from seamline.analysis.runs.joins import Join
from seamline.store.embedded import joins as join_table
from seamline.store.embedded.catalog import Catalog, TraceEntry
from seamline.store.embedded.database import Database
from seamline.store.interface import SECOND_NS, Origin
from seamline.store.result_rows import write_results
from seamline.store.tables import AMONG, FLAG, INT, TEXT, Cursor, arrived_at, columns, incoming, text_list
from seamline.store.work import (
    CLAIM_BYTES,
    ISOLATE_AFTER,
    Backlog,
    Claim,
    ClaimLost,
    JoinWindow,
    Membership,
    NextState,
    Outcome,
    Settled,
    TraceState,
    WorkQueue,
    fill_claim,
    more_urgent,
)

_STATES = columns(
    id=TEXT, waiting=TEXT, group_id=TEXT, group_traces=INT, group_ns=INT, run_id=TEXT, group_full=FLAG
)  # fmt: skip

# A process that keeps being killed as it starts would otherwise blame whichever trace is first in line.
_LAST_TRY_AFTER_NS = 5 * SECOND_NS


class EmbeddedQueue(WorkQueue):
    def __init__(self, database: Database, catalog: Catalog) -> None:
        self._database = database
        self._catalog = catalog
        self._token = 0
        self._generation = database.generation
        self._last_tries_ns = 0
        # The traces of each open claim, and since when the first of them has been due.
        self._held: dict[int, dict[str, TraceEntry]] = {}
        self._due_since: dict[int, int] = {}

    def claim(self, now_ns: int, room: int = CLAIM_BYTES, *, large: bool = False) -> Claim | None:
        with self._locked() as cursor:
            self._last_tries_ns = self._last_tries_ns or now_ns + _LAST_TRY_AFTER_NS
            self._token = token = self._token + 1
            held = self._held[token] = {}
            traces = fill_claim(self._take_due(token, now_ns, large=large), room)
            for trace_id in list(held)[len(traces) :]:
                self._let_go(held.pop(trace_id))
            if not traces:
                self._end(token)
                return None
            self._due_since[token] = held[traces[0].id].due_ns or 0
            try:
                # Counted beforehand, as a process that dies cannot count. Other traces are spared this commit.
                if suspects := [entry for entry in held.values() if entry.suspect]:
                    _update(cursor, f"failures = {traces[0].failures + 1:d}", suspects)
            except BaseException:
                self._end(token)
                raise
            self._drop_stale()
            return Claim(token, traces)

    def _take_due(self, token: int, now_ns: int, *, large: bool) -> Iterator[TraceState]:
        catalog = self._catalog
        while (entry := catalog.next_due(large=large)) and (entry.due_ns or 0) <= now_ns:
            if entry.suspect and entry.failures == ISOLATE_AFTER + 1 and now_ns < self._last_tries_ns:
                entry.due_ns = None
                catalog.schedule(entry, self._last_tries_ns)
            else:
                entry.claim, self._held[token][entry.id] = token, entry
                yield catalog.state(entry)

    def revoke(self) -> None:
        """End every open claim. Call under the database's lock."""
        for token in list(self._held):
            self._end(token)

    def _end(self, token: int) -> None:
        for entry in self._held.pop(token, {}).values():
            self._let_go(entry)
        self._due_since.pop(token, None)

    def _let_go(self, entry: TraceEntry) -> None:
        entry.claim = None
        if entry.due_ns is not None and self._catalog.waiting.get(entry.id) is entry:
            self._catalog.schedule(entry, entry.due_ns)

    def _drop_stale(self) -> None:
        """So that `backlog`, which takes no lock, finds true times at the heads of the queues."""
        self._catalog.next_due(large=False)
        self._catalog.next_due(large=True)

    def release(self, claim: Claim, failed: Collection[str] = ()) -> None:
        with self._database.lock:
            for trace_id in self._held.get(claim.token, {}).keys() & set(failed):
                self._held[claim.token][trace_id].failures += 1
            self._end(claim.token)

    def hold(self, claim: Claim, trace_ids: Collection[str]) -> list[TraceState]:
        with self._locked(claim) as cursor:
            entries = self._catalog.find(cursor, trace_ids).values()
            for entry in entries:
                if entry.claim is None:
                    entry.claim, self._held[claim.token][entry.id] = claim.token, entry
            return [self._catalog.state(entry, busy=entry.claim != claim.token) for entry in entries]

    def members(self, groups: Collection[Membership]) -> list[str]:
        if not groups:
            return []
        with self._database.reading() as cursor:
            rows = cursor.execute(
                "SELECT DISTINCT trace_id FROM stored.arrivals"
                f" WHERE group_ns IN ({','.join({str(group.first_ns) for group in groups})})"
                f" AND arrived_ns >= {min(group.first_ns for group in groups):d} AND group_id IN {AMONG}",
                [text_list(group.id for group in groups)],
            ).fetchall()
        return [trace_id for (trace_id,) in rows]

    def save_joins(self, claim: Claim, joins: Mapping[TraceState, Sequence[Join]]) -> list[TraceState]:
        with self._locked(claim) as cursor:
            held = self._held[claim.token]
            new = {trace: frozenset(found) for trace, found in joins.items()}
            read = join_table.read(cursor, [trace for trace in new if held[trace.id].joins is None])
            stored = {trace: read.get(trace.id, held[trace.id].joins) for trace in new}
            if changed := {trace: found for trace, found in new.items() if found != stored[trace]}:
                # A commit that raises may have been written all the same.
                for trace in changed:
                    held[trace.id].joins = None
                with self._database.writing():
                    join_table.replace(cursor, self._catalog.index, changed, [t for t in changed if stored[t]])
            for trace, found in new.items():
                held[trace.id].joins = found
            return list(changed)

    def joins_in(self, windows: Sequence[JoinWindow], limit: int | None = None) -> list[Join]:
        return join_table.within(self._database, self._catalog.index, windows, limit)

    def linked_to(self, trace_ids: Collection[str]) -> list[Join]:
        return join_table.linked_to(self._database, self._catalog.index, trace_ids)

    def exchanges_from(self, starts: Mapping[str, int], count: int, *, later: bool = False) -> list[Exchange]:
        return join_table.exchanges_from(self._database, self._catalog.index, starts, count, later=later)

    def finish(self, claim: Claim, outcome: Outcome, now_ns: int) -> list[Settled]:
        with self._locked(claim) as cursor:
            held = self._held[claim.token]
            changes = [(held[s.trace.id], s, _waits_for(held[s.trace.id], s)) for s in outcome.next_states()]
            durable = [
                (entry, waiting, state.group)
                for entry, state, waiting in changes
                if (waiting, state.group) != (entry.waiting, entry.group) or entry.suspect
            ]
            settled = []
            if durable or outcome.scored or outcome.confirmed:
                with self._database.writing():
                    settled = write_results(cursor, outcome, now_ns)
                    _write_states(cursor, durable)
            for entry, state, waiting in changes:
                self._advance(entry, state, waiting)
            self._end(claim.token)
            self._drop_stale()
            return settled

    def _advance(self, entry: TraceEntry, state: NextState, waiting: Origin | None) -> None:
        """A root that arrived during the round, or a call to `wake`, is not forgotten."""
        catalog, read, plan = self._catalog, state.trace, state.plan
        grown, woken = _has_grown(entry, state), entry.plan.hurry and not read.plan.hurry
        entry.waiting, entry.group, entry.failures = waiting, state.group, 0
        if waiting is None:
            catalog.settle(entry)
            return
        if entry.plan.ended and not read.plan.ended:
            plan = replace(plan, read_ns=0, ended=True)
        if at_once := grown or (woken and not plan.final):
            plan = replace(plan, final=None, hurry=plan.hurry or woken)
        entry.plan = plan
        catalog.mark_seen(entry)
        unseen = entry.spans + entry.logs - read.spans - read.logs
        catalog.schedule(entry, entry.arrivals[-1] if at_once else state.again_ns or 0, unseen)

    def wake(self) -> None:
        with self._locked():
            for entry in list(self._catalog.waiting.values()):
                if not entry.plan.final:
                    entry.plan = replace(entry.plan, hurry=True)
                    self._catalog.schedule(entry, entry.arrivals[-1])

    def requeue(self, after_ns: int, until_ns: int, traces: int) -> tuple[int, int | None]:
        catalog = self._catalog
        with self._locked() as cursor:
            after_ns = max(after_ns, catalog.content_from_ns - 1)
            within = "FROM stored.arrivals WHERE arrived_ns > ? AND arrived_ns <= ?"
            (last_ns,) = cursor.execute(
                f"SELECT max(arrived_ns) FROM (SELECT arrived_ns {within} ORDER BY 1 LIMIT ?)",
                [after_ns, until_ns, traces],
            ).fetchall()[0]
            if last_ns is None:
                return 0, None
            rows = cursor.execute(f"SELECT DISTINCT trace_id {within}", [after_ns, last_ns]).fetchall()
            entries = catalog.find(cursor, [trace_id for (trace_id,) in rows]).values()
            return self._requeue(cursor, [entry for entry in entries if entry.arrivals[0] > after_ns]), last_ns

    def requeue_traces(self, trace_ids: Collection[str]) -> None:
        with self._locked() as cursor:
            self._requeue(cursor, self._catalog.find(cursor, trace_ids).values())

    def _requeue(self, cursor: Cursor, entries: Iterable[TraceEntry]) -> int:
        due = [entry for entry in entries if not self._catalog.frozen(entry)]
        if settled := [entry for entry in due if not entry.waiting]:
            _update(cursor, "waiting = 'rescore'", settled)
        for entry in due:
            if entry.claim is not None:
                self._end(entry.claim)
            entry.waiting, entry.plan = entry.waiting or "rescore", replace(entry.plan, final=None, hurry=True)
            self._catalog.schedule(entry, entry.arrivals[-1], unseen=entry.spans + entry.logs - entry.unseen)
        return len(due)

    def backlog(self, now_ns: int) -> Backlog:
        catalog = self._catalog
        due_ns = min([*self._due_since.copy().values(), *catalog.earliest_due(), now_ns + 1])
        return Backlog(catalog.unseen, due_ns if due_ns <= now_ns else None, len(catalog.waiting), catalog.unseen_bytes)

    def caught_up(self, due_by_ns: int) -> bool:
        with self._locked():
            return not any(
                (entry.arrivals[-1] if entry.plan.hurry else entry.due_ns or 0) <= due_by_ns
                for entry in self._catalog.waiting.values()
            )

    @contextmanager
    def _locked(self, claim: Claim | None = None) -> Iterator[Cursor]:
        with self._database.locked() as cursor:
            if self._generation != self._database.generation:
                self.revoke()
                self._generation = self._database.generation
            self._catalog.refresh(cursor)
            if claim and claim.token not in self._held:
                raise ClaimLost
            yield cursor


def _has_grown(entry: TraceEntry, state: NextState) -> bool:
    return bool(entry.waiting) and entry.spans + entry.logs != state.trace.spans + state.trace.logs


def _waits_for(entry: TraceEntry, state: NextState) -> Origin | None:
    if _has_grown(entry, state):
        return more_urgent(entry.waiting, state.origin)
    return None if state.again_ns is None else state.origin


def _update(cursor: Cursor, assignment: str, entries: list[TraceEntry]) -> None:
    cursor.execute(
        f"UPDATE stored.arrivals SET {assignment} WHERE {_rows_of(entries)} AND trace_id IN {AMONG}",
        [text_list(entry.id for entry in entries)],
    )


def _rows_of(entries: list[TraceEntry]) -> str:
    return arrived_at(time for entry in entries for time in entry.arrivals)


def _write_states(cursor: Cursor, states: list[tuple[TraceEntry, Origin | None, Membership | None]]) -> None:
    if not states:
        return
    rows = [
        (entry.id, waiting, *((g.id, g.traces, g.first_ns, g.run_id, g.full) if g else [None] * 5))
        for entry, waiting, g in states
    ]
    assignments = ", ".join(f"{name} = incoming.{name}" for name in _STATES.names[1:])
    with incoming(cursor, _STATES, rows):
        cursor.execute(
            f"UPDATE stored.arrivals SET failures = NULL, {assignments} FROM incoming"
            f" WHERE trace_id = incoming.id AND {_rows_of([entry for entry, *_ in states])}"
        )
