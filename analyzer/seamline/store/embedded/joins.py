"""The joins between traces, found through the index."""

from collections.abc import Collection, Mapping, Sequence

import msgspec

from seamline.analysis.runs.exchanges import Exchange, stored_exchange
from seamline.analysis.runs.joins import Join
from seamline.store.embedded.database import Database
from seamline.store.embedded.index import Index
from seamline.store.tables import (
    AMONG,
    EARLIEST_NS,
    INT,
    LATEST_NS,
    TEXT,
    Cursor,
    arrived_at,
    columns,
    insert,
    text_list,
)
from seamline.store.work import JoinWindow, TraceState

_JOINS = columns(arrived_ns=INT, trace_id=TEXT, role=TEXT, key=TEXT, at_ns=INT, within_ns=INT, exchange=TEXT)
_SELECT = "SELECT trace_id, role, key, at_ns, within_ns, exchange FROM stored.joins"
_WINDOWS = """(SELECT unnest(from_json(?, '[{"key": "VARCHAR", "start_ns": "BIGINT", "end_ns": "BIGINT",
    "with_wants": "BOOLEAN"}]'), recursive := true))"""


def read(cursor: Cursor, traces: Collection[TraceState]) -> dict[str, set[Join]]:
    joins: dict[str, set[Join]] = {trace.id: set() for trace in traces}
    if traces:
        for row in cursor.execute(f"{_SELECT} WHERE {_of(traces)}", [text_list(joins)]).fetchall():
            joins[row[0]].add(Join(*row))
    return joins


def replace(
    cursor: Cursor, index: Index, joins: Mapping[TraceState, Collection[Join]], outdated: Collection[TraceState]
) -> None:
    """`outdated` are those of the traces that have joins stored."""
    if outdated:
        cursor.execute(f"DELETE FROM stored.joins WHERE {_of(outdated)}", [text_list(t.id for t in outdated)])
    rows = [
        (t.first_ns, t.id, j.role, j.key, j.at_ns, j.within_ns, j.exchange) for t, new in joins.items() for j in new
    ]
    index.add_joins((role, key, at_ns, arrived_ns) for arrived_ns, _, role, key, at_ns, *_ in rows)
    insert(cursor, "joins", _JOINS, rows)


def within(database: Database, index: Index, windows: Sequence[JoinWindow], limit: int | None) -> list[Join]:
    sought = [("offers", w.key, w.start_ns, w.end_ns) for w in windows]
    sought += [("wants", w.key, w.start_ns, w.end_ns) for w in windows if w.with_wants]
    times = index.arrivals_of_joins(sought, limit)
    if times == [] or not windows:
        return []
    start_ns, end_ns = min(w.start_ns for w in windows), max(w.end_ns for w in windows)
    with database.reading() as cursor:
        rows = cursor.execute(
            f"{_SELECT} JOIN {_WINDOWS} USING (key) WHERE {arrived_at(times)}"
            f" AND at_ns BETWEEN {start_ns:d} AND {end_ns:d} AND at_ns BETWEEN start_ns AND end_ns"
            f" AND (role = 'offers' OR role = 'wants' AND with_wants) {'' if limit is None else f'LIMIT {limit:d}'}",
            [msgspec.json.encode(windows).decode()],
        ).fetchall()
    return [Join(*row) for row in rows]


def linked_to(database: Database, index: Index, trace_ids: Collection[str]) -> list[Join]:
    times = index.arrivals_of_joins([("links", trace_id, EARLIEST_NS, LATEST_NS) for trace_id in trace_ids])
    if times == []:
        return []
    with database.reading() as cursor:
        where = f"WHERE {arrived_at(times)} AND role = 'links' AND key IN {AMONG}"
        return [Join(*row) for row in cursor.execute(f"{_SELECT} {where}", [text_list(trace_ids)]).fetchall()]


def exchanges_from(
    database: Database, index: Index, starts: Mapping[str, int], count: int, *, later: bool
) -> list[Exchange]:
    windows = [
        JoinWindow(key, *((at + 1, LATEST_NS) if later else (EARLIEST_NS, at - 1)), False) for key, at in starts.items()
    ]
    # Twice as many, since the index may know of rows that have been deleted.
    sought = [("exchange", w.key, w.start_ns, w.end_ns) for w in windows]
    if (times := index.arrivals_of_first_joins(sought, 2 * count, from_end=not later)) == []:
        return []
    rows, order = f"{arrived_at(times)} AND role = 'exchange'", "ASC" if later else "DESC"
    with database.reading() as cursor:
        found = cursor.execute(
            f"SELECT exchange, arrived_ns FROM stored.joins WHERE {rows} AND trace_id IN (SELECT trace_id"
            f" FROM stored.joins JOIN {_WINDOWS} USING (key) WHERE {rows} AND at_ns BETWEEN start_ns AND end_ns"
            f" QUALIFY row_number() OVER (PARTITION BY key ORDER BY at_ns {order}, trace_id {order}) <= {count:d})",
            [msgspec.json.encode(windows).decode()],
        ).fetchall()
    return [stored_exchange(*row) for row in found]


def _of(traces: Collection[TraceState]) -> str:
    return f"{arrived_at(trace.first_ns for trace in traces)} AND trace_id IN {AMONG}"
