"""The joins between traces. They are in PostgreSQL because every round looks some up by key."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from seamline.analysis.runs.exchanges import Exchange, stored_exchange
from seamline.analysis.runs.joins import Join
from seamline.store.cluster.postgres import Connection, Postgres
from seamline.store.work import JoinWindow, TraceState

_SELECT = "SELECT trace_id, role, key, at_ns, within_ns, exchange FROM seamline.joins"


def replace(connection: Connection, joins: Mapping[TraceState, Sequence[Join]]) -> list[TraceState]:
    stored = defaultdict(set)
    for join in _joins(connection.execute(f"{_SELECT} WHERE trace_id = ANY (%s)", [[trace.id for trace in joins]])):
        stored[join.trace_id].add(join)
    if not (changed := [trace for trace in joins if set(joins[trace]) != stored[trace.id]]):
        return []
    connection.execute("DELETE FROM seamline.joins WHERE trace_id = ANY (%s)", [[trace.id for trace in changed]])
    with connection.cursor().copy("COPY seamline.joins FROM STDIN") as copy:
        for trace in changed:
            for join in set(joins[trace]):
                key = join.key.encode()
                copy.write_row((trace.id, trace.first_ns, join.role, key, join.at_ns, join.within_ns, join.exchange))
    return changed


def within(postgres: Postgres, windows: Sequence[JoinWindow], limit: int | None) -> list[Join]:
    columns = zip(*((w.key.encode(), w.start_ns, w.end_ns, w.with_wants) for w in windows), strict=True)
    rows = postgres.rows(
        f"{_SELECT} JOIN unnest(%s::bytea[], %s::bigint[], %s::bigint[], %s::boolean[])"
        " AS windows (wanted, start_ns, end_ns, with_wants)"
        " ON sha256(key) = sha256(wanted) AND at_ns BETWEEN start_ns AND end_ns"
        " WHERE role = 'offers' OR role = 'wants' AND with_wants LIMIT %s",
        *map(list, columns),
        limit,
    )
    return _joins(rows)


def linked_to(postgres: Postgres, trace_ids: Collection[str]) -> list[Join]:
    sql = f"{_SELECT} WHERE role = 'links' AND sha256(key) = ANY (ARRAY(SELECT sha256(unnest(%s::bytea[]))))"
    return _joins(postgres.rows(sql, [trace_id.encode() for trace_id in trace_ids]))


def exchanges_from(postgres: Postgres, starts: Mapping[str, int], count: int, *, later: bool) -> list[Exchange]:
    beyond, order = (">", "ASC") if later else ("<", "DESC")
    rows = postgres.rows(
        "SELECT exchange, arrived_ns FROM unnest(%s::bytea[], %s::bigint[]) AS starts (wanted, start_ns), LATERAL ("
        f" SELECT * FROM seamline.joins WHERE sha256(key) = sha256(wanted) AND at_ns {beyond} start_ns"
        f" AND role = 'exchange' ORDER BY at_ns {order}, trace_id {order} LIMIT %s) AS nearest",
        [key.encode() for key in starts],
        list(starts.values()),
        count,
    )
    return [stored_exchange(*row) for row in rows]


def _joins(rows: Iterable[tuple[Any, ...]]) -> list[Join]:
    return [Join(trace_id, role, key.decode(), *rest) for trace_id, role, key, *rest in rows]
