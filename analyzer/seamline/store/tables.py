"""Moving rows and lists of values into DuckDB cheaply."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import blake2b
from typing import Any

import duckdb
import msgspec
import pyarrow as pa

Cursor = duckdb.DuckDBPyConnection
Row = tuple[Any, ...]

TEXT = pa.string()
TEXTS = pa.list_(pa.string())
INT = pa.int64()
FLAG = pa.bool_()
# Given as microseconds.
TIME = pa.timestamp("us", tz="UTC")

EARLIEST_NS, LATEST_NS = -(1 << 63) + 1, (1 << 63) - 1

# Takes a `text_list`. DuckDB 1.5 binds a Python list at about 0.1 ms an item.
AMONG = """(SELECT unnest(from_json(?, '["VARCHAR"]')))"""


def columns(**types: pa.DataType) -> pa.Schema:
    return pa.schema(list(types.items()))


def marked_as_json(schema: pa.Schema, *names: str) -> pa.Schema:
    """DuckDB takes such text into a JSON column as it is, without parsing it to check."""
    mark = {"ARROW:extension:name": "arrow.json", "ARROW:extension:metadata": ""}
    return pa.schema([field.with_metadata(mark) if field.name in names else field for field in schema])


def text_list(values: Iterable[str]) -> str:
    return msgspec.json.encode(list(values)).decode()


def trace_hash(trace_id: str) -> int:
    return int.from_bytes(blake2b(trace_id.encode(), digest_size=8).digest(), "big")


def arrived_at(times: Iterable[int] | None) -> str:
    """A condition on `arrived_ns` in a form that lets DuckDB skip row groups. None, for unknown times, takes any."""
    if times is None:
        return "true"
    ordered = sorted(set(times))
    return f"arrived_ns BETWEEN {ordered[0]:d} AND {ordered[-1]:d} AND arrived_ns IN ({','.join(map(str, ordered))})"


@contextmanager
def incoming(cursor: Cursor, schema: pa.Schema, rows: Sequence[Row]) -> Iterator[None]:
    """Let the cursor's statements read `rows`, of which there is at least one, as the table `incoming`."""
    cursor.register("incoming", _arrow(schema, rows))
    try:
        yield
    finally:
        # This fails in an aborted transaction, and would hide the cause.
        with suppress(duckdb.Error):
            cursor.unregister("incoming")


def insert(cursor: Cursor, table: str, schema: pa.Schema, rows: Sequence[Row]) -> None:
    """`schema` has all the table's columns, in its order. Naming them in SQL would cost 2 ms more."""
    if rows:
        cursor.from_arrow(_arrow(schema, rows)).insert_into(f"stored.{table}")


def _arrow(schema: pa.Schema, rows: Sequence[Row]) -> pa.Table:
    # In one call, since each gives up the interpreter and must then wait for it.
    return pa.Table.from_arrays(pa.array(rows, pa.struct(schema)).flatten(), schema=schema)


def fetch_dicts(cursor: Cursor) -> list[dict[str, Any]]:
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
