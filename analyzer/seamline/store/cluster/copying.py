"""Between a cluster and the embedded store's format: a backup one way, and a move the other."""

from collections.abc import Callable
from pathlib import Path

from seamline.common.errors import InputError
from seamline.store.cluster.lake import CATALOGUE, MEMORY_MB, TABLES, Lake, decoded
from seamline.store.cluster.postgres import Connection, Lock, Postgres
from seamline.store.embedded.backups import write_backup
from seamline.store.interface import Store

# PostgreSQL's tables in the embedded store's shapes. A trace's counts go on one row, which its last arrival dates.
_ARRIVALS = """
    SELECT id, hash::text, arrived_ns, spans * counts::integer AS spans, logs * counts::integer AS logs,
        waiting::text, failures, group_id, group_traces, group_ns, run_id, group_full, size * counts::integer AS size
    FROM seamline.traces, LATERAL (
        SELECT arrived_ns, arrived_ns = last_ns AS counts FROM (
            SELECT arrived_ns FROM seamline.arrivals WHERE trace_id = id UNION SELECT first_ns UNION SELECT last_ns
        ) AS times
    ) AS arrivals ORDER BY arrived_ns
"""
_AS_EMBEDDED = {
    "meta": ("*", "SELECT {format} AS schema_version, content_from_ns FROM seamline.meta"),
    "probe": ("*", "SELECT NULL::text AS filler WHERE false"),
    "arrivals": ("*", _ARRIVALS),
    "joins": (
        "arrived_ns, trace_id, role, decode(key), at_ns, within_ns, exchange",
        "SELECT * FROM seamline.joins ORDER BY arrived_ns",
    ),
    "documents": ("collection, decode(key), value, run_id, expires_ns", "SELECT * FROM seamline.documents"),
}
# The embedded store's tables in PostgreSQL's shapes, parents first.
_FROM_EMBEDDED = {
    "traces": """
        SELECT trace_id AS id, any_value(trace_hash) AS hash, min(arrived_ns) AS first_ns, max(arrived_ns) AS last_ns,
            sum(spans)::INTEGER AS spans, sum(logs)::INTEGER AS logs,
            if(count(size) = count(*), sum(size), NULL)::BIGINT AS size,
            arg_max(waiting, list_position(['rescore', 'import', 'live'], waiting)) AS waiting,
            if(count(waiting) > 0, last_ns, NULL) AS due_ns,
            if(count(waiting) > 0, sum(spans + logs), 0)::INTEGER AS unseen,
            arg_max(COLUMNS('group_.*|run_id'), arrived_ns)
        FROM stored.arrivals GROUP BY trace_id
    """,
    "arrivals": """
        SELECT trace_id, (sum(spans + logs) OVER before - spans - logs)::INTEGER AS position, arrived_ns
        FROM (
            SELECT trace_id, arrived_ns, sum(spans) AS spans, sum(logs) AS logs FROM stored.arrivals GROUP BY ALL
        ) WINDOW before AS (PARTITION BY trace_id ORDER BY arrived_ns)
    """,
    "joins": """
        SELECT * REPLACE (encode(key) AS key) FROM stored.joins WHERE trace_id IN (SELECT trace_id FROM stored.arrivals)
    """,
    "documents": "SELECT * REPLACE (encode(key) AS key, value::VARCHAR AS value) FROM stored.documents",
}


def back_up(lake: Lake, embedded_format: int, file: Path) -> None:
    with lake.reading() as cursor:

        def from_postgres(columns: str, query: str) -> str:
            return f"SELECT {columns} FROM postgres_query('state', $${query.format(format=embedded_format)}$$)"

        # The lake is read as of the last commit that this transaction in PostgreSQL can see.
        latest = from_postgres("*", f"SELECT max(snapshot_id) FROM {CATALOGUE}.ducklake_snapshot")
        (version,) = cursor.execute(latest).fetchall()[0]
        selects = {table: from_postgres(*parts) for table, parts in _AS_EMBEDDED.items()}
        write_backup(cursor, file, selects | {table: decoded(table, version) for table in TABLES}, MEMORY_MB)


def move_in(postgres: Postgres, lake: Lake, source: Store, on_table: Callable[[str, int], None]) -> None:
    """Copy an embedded store into an empty cluster. Until that is done nothing else can open the cluster."""
    with postgres.locked(Lock.SETUP, Lock.TIDYING, Lock.RECORDS, Lock.RESULTS) as locks:
        if postgres.rows("SELECT moving FROM seamline.meta") != [(True,)]:
            raise InputError("another store has just been moved into the cluster")
        # What an earlier attempt left is dropped.
        with lake.changing(locks) as change:
            for table in TABLES:
                change.execute(f"DELETE FROM lake.{table}")
        postgres.rows("TRUNCATE seamline.traces, seamline.documents CASCADE")
        for table in TABLES:
            with source.stream(f"FROM stored.{table}") as batches, lake.changing(locks) as change:
                change.cursor.register("incoming", batches)
                rows = change.insert(table, "incoming")
            on_table(table, rows)
        with postgres.transaction() as connection:
            connection.execute("SET LOCAL idle_in_transaction_session_timeout = '1h'")
            for table, select in _FROM_EMBEDDED.items():
                on_table(table, _copy(source, select, connection, table))
            (meta,) = source.query("SELECT content_from_ns FROM stored.meta")
            connection.execute(
                "UPDATE seamline.meta SET moving = false, content_from_ns = %s", [meta["content_from_ns"]]
            )


def reserve(postgres: Postgres) -> None:
    """Mark the cluster as being moved into, or refuse."""
    with postgres.locked(Lock.SETUP), postgres.transaction() as connection:
        moving, running, filled = connection.execute(
            "SELECT moving, EXISTS (SELECT FROM seamline.living),"
            " EXISTS (SELECT FROM seamline.traces) OR EXISTS (SELECT FROM seamline.documents)"
            " FROM seamline.meta FOR UPDATE"
        ).fetchall()[0]
        if running:
            raise InputError(
                "the cluster has running processes; stop them first (`seamline cluster status` lists them)"
            )
        if filled and not moving:
            raise InputError("the cluster already holds data; a store can be moved only into an empty one")
        connection.execute("UPDATE seamline.meta SET moving = true, mask_key = NULL")


def _copy(source: Store, select: str, connection: Connection, table: str) -> int:
    rows = 0
    with source.stream(select) as batches:
        names = ", ".join(batches.schema.names)
        with connection.cursor().copy(f"COPY seamline.{table} ({names}) FROM STDIN") as copy:
            for batch in batches:
                rows += len(batch)
                for row in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                    copy.write_row(row)
    return rows
