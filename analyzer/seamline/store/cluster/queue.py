"""The scorers' queue. A claim stands for as long as its row exists."""

import threading
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from seamline.analysis.runs.exchanges import Exchange
from seamline.analysis.runs.joins import Join
from seamline.store.cluster import joins as join_table
from seamline.store.cluster.lake import Lake
from seamline.store.cluster.postgres import Connection, Postgres
from seamline.store.cluster.process import Process
from seamline.store.cluster.results import write_outcome
from seamline.store.interface import StoreUnavailable
from seamline.store.work import (
    CLAIM_BYTES,
    LARGE_BYTES,
    UNMEASURED_BYTES,
    Backlog,
    Claim,
    ClaimLost,
    JoinWindow,
    Membership,
    Outcome,
    Plan,
    Settled,
    TraceState,
    WorkQueue,
    fill_claim,
)

_SIZE = f"coalesce(size, {UNMEASURED_BYTES:d}::bigint * (spans + logs))"
_STATE = (
    f"id, spans, logs, {_SIZE}, first_ns, last_ns, waiting::text, seamline.frozen(t), failures,"
    " read_ns, ended, run_bytes, final, hurry, group_id, group_traces, group_ns, run_id, group_full"
)
_LARGE = f"(final IS NULL AND greatest({_SIZE}, run_bytes) >= {LARGE_BYTES:d})"
_UNCLAIMED = "NOT EXISTS (SELECT FROM seamline.held WHERE trace_id = id)"
_CLAIM_TRACES = 2_000
_BACKLOG_SECONDS = 0.3
# With more traces waiting, counting them again after each of our own writes would cost too much.
_FEW_TRACES = 1_000


class ClusterQueue(WorkQueue):
    def __init__(self, postgres: Postgres, lake: Lake, process: Process) -> None:
        self._postgres, self._lake, self._process = postgres, lake, process
        # This process's claims. Any other in its name was released without PostgreSQL hearing of it.
        self._open: set[int] = set()
        self._claiming = threading.Lock()
        self._backlog = Backlog()
        self._count_again_at = 0.0

    def claim(self, now_ns: int, room: int = CLAIM_BYTES, *, large: bool = False) -> Claim | None:
        self._process.enrol()
        due = f"FROM seamline.traces t WHERE due_ns <= {now_ns:d} AND {_LARGE} = {large}"
        if not self._postgres.rows(f"SELECT 1 {due} LIMIT 1"):
            return None
        me = self._process.id
        with self._claiming:
            with self._changing() as connection:
                connection.execute(
                    "WITH ended AS ("
                    "   DELETE FROM seamline.claims WHERE CASE WHEN process = %s THEN token <> ALL (%s::bigint[])"
                    "   ELSE process NOT IN (SELECT id FROM seamline.living) END RETURNING token, process"
                    ") UPDATE seamline.traces SET failures = failures + 1 WHERE id = ANY (ARRAY("
                    "   SELECT trace_id FROM seamline.held JOIN ended USING (token) WHERE was_due AND process <> %s))",
                    [me, list(self._open), me],
                )
                rows = connection.execute(
                    f"SELECT {_STATE} {due} AND {_UNCLAIMED} ORDER BY due_ns, group_id, id LIMIT {_CLAIM_TRACES:d}"
                )
                if not (traces := fill_claim(map(_state, rows), room)):
                    return None
                made = connection.execute("INSERT INTO seamline.claims (process) VALUES (%s) RETURNING token", [me])
                token = made.fetchall()[0][0]
                connection.execute(
                    "INSERT INTO seamline.held SELECT unnest(%s::text[]), %s, true", [[t.id for t in traces], token]
                )
            self._open.add(token)
        return Claim(token, traces)

    def hold(self, claim: Claim, trace_ids: Collection[str]) -> list[TraceState]:
        ids = list(trace_ids)
        with self._changing(claim) as connection:
            connection.execute(
                "INSERT INTO seamline.held SELECT id, %s, false FROM seamline.traces WHERE id = ANY (%s)"
                " ON CONFLICT DO NOTHING",
                [claim.token, ids],
            )
            rows = connection.execute(
                f"SELECT token, {_STATE} FROM seamline.traces t JOIN seamline.held ON trace_id = id"
                " WHERE id = ANY (%s)",
                [ids],
            )
            return [_state(row, busy=token != claim.token) for token, *row in rows]

    def members(self, groups: Collection[Membership]) -> list[str]:
        alone = [group.id for group in groups if group.traces == 1]
        if not (several := [group.id for group in groups if group.traces > 1]):
            return alone
        rows = self._postgres.rows(
            "SELECT id FROM seamline.traces WHERE group_traces > 1 AND group_id = ANY (%s)", several
        )
        return alone + [trace_id for (trace_id,) in rows]

    def save_joins(self, claim: Claim, joins: Mapping[TraceState, Sequence[Join]]) -> list[TraceState]:
        if not joins:
            return []
        with self._changing(claim) as connection:
            return join_table.replace(connection, joins)

    def joins_in(self, windows: Sequence[JoinWindow], limit: int | None = None) -> list[Join]:
        return join_table.within(self._postgres, windows, limit) if windows else []

    def linked_to(self, trace_ids: Collection[str]) -> list[Join]:
        return join_table.linked_to(self._postgres, trace_ids)

    def exchanges_from(self, starts: Mapping[str, int], count: int, *, later: bool = False) -> list[Exchange]:
        return join_table.exchanges_from(self._postgres, starts, count, later=later)

    def finish(self, claim: Claim, outcome: Outcome, now_ns: int) -> list[Settled]:
        try:
            settled = write_outcome(self._postgres, self._lake, claim, outcome, now_ns)
        finally:
            self.changed()
        self._open.discard(claim.token)
        return settled

    def release(self, claim: Claim, failed: Collection[str] = ()) -> None:
        with suppress(StoreUnavailable, ClaimLost), self._changing(claim) as connection:
            connection.execute("UPDATE seamline.traces SET failures = failures + 1 WHERE id = ANY (%s)", [list(failed)])
            connection.execute("DELETE FROM seamline.claims WHERE token = %s", [claim.token])
        self._open.discard(claim.token)

    def wake(self) -> None:
        with self._changing() as connection:
            connection.execute(
                "UPDATE seamline.traces SET due_ns = least(due_ns, last_ns), hurry = true"
                " WHERE due_ns IS NOT NULL AND final IS NULL"
            )

    def requeue(self, after_ns: int, until_ns: int, traces: int) -> tuple[int, int | None]:
        with self._changing() as connection:
            (content_from_ns,) = connection.execute("SELECT content_from_ns FROM seamline.meta").fetchall()[0]
            after_ns = max(after_ns, content_from_ns - 1)
            (last_ns,) = connection.execute(
                "SELECT max(first_ns) FROM (SELECT first_ns FROM seamline.traces WHERE first_ns > %s AND first_ns <= %s"
                " ORDER BY 1 LIMIT %s) AS page",
                [after_ns, until_ns, traces],
            ).fetchall()[0]
            if last_ns is None:
                return 0, None
            return _requeue(connection, "first_ns > %s AND first_ns <= %s", after_ns, last_ns), last_ns

    def requeue_traces(self, trace_ids: Collection[str]) -> None:
        with self._changing() as connection:
            _requeue(connection, "id = ANY (%s)", list(trace_ids))

    def backlog(self, now_ns: int) -> Backlog:
        """The whole cluster's, perhaps a moment old. While PostgreSQL is away, the last that was known."""
        if time.monotonic() >= self._count_again_at:
            self._count_again_at = time.monotonic() + _BACKLOG_SECONDS
            with suppress(StoreUnavailable):
                (counts,) = self._postgres.rows(
                    "SELECT coalesce(sum(unseen), 0), min(due_ns), count(*),"
                    f" coalesce(sum(least({_SIZE}, {LARGE_BYTES:d})) FILTER (WHERE unseen > 0 AND waiting = 'live'), 0)"
                    "::bigint FROM seamline.traces WHERE due_ns IS NOT NULL"
                )
                self._backlog = Backlog(*counts)
        known = self._backlog
        return replace(known, due_since_ns=None) if (known.due_since_ns or 0) > now_ns else known

    def shared(self) -> bool:
        sql = "SELECT 1 FROM seamline.living WHERE 'scorer' = ANY (roles) AND id <> %s LIMIT 1"
        return bool(self._postgres.rows(sql, self._process.id))

    def caught_up(self, due_by_ns: int) -> bool:
        return not self._postgres.rows(
            "SELECT 1 FROM seamline.traces WHERE due_ns IS NOT NULL"
            " AND CASE WHEN hurry THEN last_ns ELSE due_ns END <= %s LIMIT 1",
            due_by_ns,
        )

    def changed(self) -> None:
        """This process has changed the backlog."""
        if self._backlog.waiting_traces < _FEW_TRACES:
            self._count_again_at = 0

    @contextmanager
    def _changing(self, under: Claim | None = None) -> Iterator[Connection]:
        with self._postgres.transaction() as connection:
            connection.execute("SELECT seamline.lock_queue()")
            if under and not connection.execute("SELECT FROM seamline.claims WHERE token = %s", [under.token]).rowcount:
                raise ClaimLost
            yield connection
        self.changed()


def _requeue(connection: Connection, where: str, *parameters: Any) -> int:
    rows = connection.execute(
        "UPDATE seamline.traces t SET waiting = coalesce(waiting, 'rescore'), due_ns = least(due_ns, last_ns),"
        f" unseen = spans + logs, final = NULL, hurry = true WHERE {where} AND NOT seamline.frozen(t) RETURNING id",
        parameters,
    ).fetchall()
    connection.execute("SELECT seamline.revoke(%s::text[])", [[trace_id for (trace_id,) in rows]])
    return len(rows)


def _state(row: Sequence[Any], *, busy: bool = False) -> TraceState:
    trace_id, spans, logs, size, first_ns, last_ns, waiting, frozen, failures = row[:9]
    plan, group = Plan(*row[9:14]), None if row[14] is None else Membership(*row[14:])
    return TraceState(trace_id, spans, logs, size, first_ns, last_ns, waiting, group, frozen, plan, failures, busy)
