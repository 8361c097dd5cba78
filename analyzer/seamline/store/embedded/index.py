"""An index from a trace's id, or a join's role and key, to when its rows arrived, which tells DuckDB where to look.

It is a SQLite file of hashes. An entry is written and synced before its row is, so the index may know of rows that
are not there, and never misses one. Nothing is lost with it but time: while it is missing, look-ups read whole tables.
"""

import logging
import sqlite3
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import md5
from pathlib import Path

import duckdb
import msgspec

from seamline.store.embedded.files import put_in_place
from seamline.store.interface import SECOND_NS
from seamline.store.tables import Cursor, trace_hash

log = logging.getLogger("seamline.store")

FILE = "index.sqlite"

# SQLite's integers are signed, so a hash gives up one bit.
_ENTRIES = {
    "traces": "SELECT (trace_hash >> 1)::BIGINT AS hash, 0 AS at_ns, arrived_ns FROM stored.arrivals",
    "joins": "SELECT (md5_number_lower(role || key) >> 1)::BIGINT AS hash, at_ns, arrived_ns FROM stored.joins",
}
_INSERT = "INSERT OR IGNORE INTO {} VALUES (?, ?, ?)"
# Takes rows of three numbers as JSON.
_ROWS = "SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]') FROM json_each(?)"
# Pruning takes another part of the hashes every ten minutes, and so goes through them all in about a day.
_PARTS = 128
_PART_NS = 600 * SECOND_NS
_SLOW_ROWS = 1_000_000

# A role, a key, and the first and last time of the joins that are sought.
KeyWindow = tuple[str, str, int, int]


def _hashed(rows: Iterable[tuple[str, str, int, int]]) -> list[tuple[int, int, int]]:
    """With each role and key hashed as `_ENTRIES` does it."""
    return [
        (int.from_bytes(md5((role + key).encode(), usedforsecurity=False).digest()[8:], "little") >> 1, one, other)
        for role, key, one, other in rows
    ]


class Index:
    """A look-up gives None where it cannot narrow the search."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / FILE
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None

    def open(self, cursor: Cursor) -> None:
        """Builds it if it is missing, damaged or another store's. Call while nothing can be written to the store."""
        with self._lock:
            if self._connection is None and self._file.exists():
                with self._dropped_on_error():
                    self._connect()
                    if not self._has_newest_rows(cursor):
                        self._drop()
            if self._connection is None:
                with self._dropped_on_error():
                    self._build(cursor)
                    self._connect()

    def close(self) -> None:
        with self._lock:
            if connection := self._connection:
                self._connection = None
                connection.close()

    def add_traces(self, arrivals: Iterable[tuple[int, int]]) -> None:
        """Each is a trace's hash and an arrival time."""
        self._add("traces", [(hashed >> 1, 0, arrived_ns) for hashed, arrived_ns in arrivals])

    def add_joins(self, joins: Iterable[tuple[str, str, int, int]]) -> None:
        """Each is a role, a key, its own time, and its trace's first arrival."""
        self._add("joins", _hashed(joins))

    def arrivals_of_traces(self, trace_ids: Collection[str]) -> list[int] | None:
        return self._arrivals("traces", [(trace_hash(trace_id) >> 1, 0, 0) for trace_id in trace_ids], None)

    def arrivals_of_joins(self, windows: Sequence[KeyWindow], limit: int | None = None) -> list[int] | None:
        """None also if there are `limit` entries or more."""
        return self._arrivals("joins", _hashed(windows), limit)

    def arrivals_of_first_joins(self, windows: Sequence[KeyWindow], count: int, *, from_end: bool) -> list[int] | None:
        """Of the first `count` entries in each window, or the last."""
        with self._lock, self._dropped_on_error():
            if connection := self._connection:
                ((times,),) = connection.execute(
                    f"WITH sought (wanted, start_ns, end_ns) AS ({_ROWS}) SELECT json_group_array(DISTINCT value)"
                    " FROM sought, json_each((SELECT json_group_array(arrived_ns) FROM (SELECT arrived_ns FROM joins"
                    " WHERE hash = wanted AND at_ns BETWEEN start_ns AND end_ns"
                    f" ORDER BY at_ns {'DESC' if from_end else 'ASC'} LIMIT ?)))",
                    [_as_json(_hashed(windows)), count],
                ).fetchall()
                return msgspec.json.decode(times, type=list[int])
        return None

    def prune(self, cursor: Cursor, now_ns: int) -> None:
        """Drop some of the entries whose rows are gone. Call while nothing can be written to the store."""
        self.open(cursor)
        size = (1 << 63) // _PARTS
        first = now_ns // _PART_NS % _PARTS * size
        part = f"hash BETWEEN {first:d} AND {first + size - 1:d}"
        traces = cursor.execute(f"FROM ({_ENTRIES['traces']}) WHERE {part} ORDER BY ALL").fetchall()
        (oldest_ns,) = cursor.execute("SELECT min(arrived_ns) FROM stored.joins").fetchall()[0]
        with self._lock, self._dropped_on_error():
            if connection := self._connection:
                with connection:
                    connection.execute(f"DELETE FROM traces WHERE {part}")
                    connection.executemany(_INSERT.format("traces"), traces)
                    connection.execute(
                        f"DELETE FROM joins WHERE {part} AND coalesce(arrived_ns < ?, true)", [oldest_ns]
                    )

    def _add(self, table: str, entries: list[tuple[int, int, int]]) -> None:
        with self._lock, self._dropped_on_error():
            if entries and (connection := self._connection):
                # A statement for each row would give up the interpreter for each, and wait to get it back.
                with connection:
                    connection.execute(f"INSERT OR IGNORE INTO {table} {_ROWS}", [_as_json(entries)])

    def _arrivals(self, table: str, windows: list[tuple[int, int, int]], limit: int | None) -> list[int] | None:
        with self._lock, self._dropped_on_error():
            if connection := self._connection:
                count, times = connection.execute(
                    f"WITH sought (wanted, start_ns, end_ns) AS ({_ROWS})"
                    " SELECT count(*), json_group_array(DISTINCT arrived_ns) FROM (SELECT arrived_ns FROM sought"
                    f" CROSS JOIN {table} ON hash = wanted AND at_ns BETWEEN start_ns AND end_ns LIMIT ?)",
                    [_as_json(windows), -1 if limit is None else limit],
                ).fetchall()[0]
                return None if count == limit else msgspec.json.decode(times, type=list[int])
        return None

    def _connect(self) -> None:
        self._connection = sqlite3.connect(self._file, check_same_thread=False)
        self._connection.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            " PRAGMA cache_size = -16000; PRAGMA journal_size_limit = 8000000"
        )

    def _has_newest_rows(self, cursor: Cursor) -> bool:
        for (table, entries), source in zip(_ENTRIES.items(), ("arrivals", "joins"), strict=True):
            (last_row,) = cursor.execute(f"SELECT coalesce(max(rowid), 0) FROM stored.{source}").fetchall()[0]
            for hashed, at_ns, arrived_ns in cursor.execute(f"{entries} WHERE rowid = {last_row:d}").fetchall():
                if arrived_ns not in (self._arrivals(table, [(hashed, at_ns, at_ns)], None) or ()):
                    return False
        return True

    def _build(self, cursor: Cursor) -> None:
        self._drop()
        if cursor.execute("SELECT count(*) FROM stored.arrivals").fetchall()[0][0] > _SLOW_ROWS:
            log.info("Building %s, which takes a few seconds for each million traces", self._file)
        draft = self._file.with_suffix(".new")
        with closing(sqlite3.connect(draft)) as connection:
            connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            for table, entries in _ENTRIES.items():
                connection.execute(
                    f"CREATE TABLE {table} (hash INTEGER, at_ns INTEGER, arrived_ns INTEGER,"
                    " PRIMARY KEY (hash, at_ns, arrived_ns)) WITHOUT ROWID"
                )
                with cursor.sql(f"{entries} ORDER BY hash").to_arrow_reader(1 << 16) as batches, connection:
                    for batch in batches:
                        rows = zip(*(column.to_pylist() for column in batch.columns), strict=True)
                        connection.executemany(_INSERT.format(table), rows)
        put_in_place(draft, self._file)

    def _drop(self) -> None:
        with suppress(sqlite3.Error):
            self.close()
        for suffix in (".sqlite", ".sqlite-wal", ".new"):
            with suppress(OSError):
                self._file.with_suffix(suffix).unlink()

    @contextmanager
    def _dropped_on_error(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, duckdb.OutOfMemoryException, duckdb.IOException) as error:
            log.warning("%s cannot be used, and look-ups are slow until it is built again: %s", self._file, error)
            self._drop()


def _as_json(rows: list[tuple[int, int, int]]) -> str:
    return msgspec.json.encode(rows).decode()
