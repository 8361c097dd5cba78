"""One client's statements: queries go to the guard, and what drivers say around them is accepted and does nothing."""

import asyncio
import logging
import re
import threading
from typing import Any

from pg_mimic.arrays import parse_array_literal
from pg_mimic.connection import Connection
from pg_mimic.errors import PgError
from pg_mimic.results import ResultColumn
from pg_mimic.session import BaseSession, Portal, Statement, StaticStatement

from seamline.common.errors import InputError
from seamline.server.backend import Backend
from seamline.server.postgres.catalog import SETTINGS, for_duckdb
from seamline.server.postgres.text import parameter_count, split_statements, with_parameters
from seamline.server.postgres.types import TEXT, literal, oid_of, rows_of
from seamline.store.interface import StoreUnavailable
from seamline.store.sandbox import Busy
from seamline.store.sandbox.guard import MAX_QUERY_CHARACTERS
from seamline.store.sandbox.statements import ONE_STATEMENT, READ_ONLY

_logger = logging.getLogger(__name__)

Rows = list[tuple[Any, ...]]

# Each with the state of the transaction that it leaves, if it changes that.
_WITHOUT_EFFECT = (
    (r"(begin|start\s+transaction|rollback\s+(\w+\s+)?to)\b", b"T"),
    (r"(commit|end|rollback|abort)\b", b"I"),
    (r"(set|reset|savepoint|release|discard|deallocate|unlisten|close)\b", None),
)
_OTHER_ZONE = re.compile(
    r"set\s+(\w+\s+)?time\s*zone\b(?!\s*(to|=)?\s*['\"]?(utc|etc/utc|gmt|default|local)['\"]?$)", re.I
)
_MOST_PARAMETERS = 65_535
# A value is written out wherever its parameter stands, so a short query could otherwise grow without bound.
_TOO_LONG = f"the query is longer than {MAX_QUERY_CHARACTERS:,} characters with its parameters"


class ViewSession(BaseSession):
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        # Set for the simple protocol, which has no parameters and asks for the columns first.
        self.at_once = False

    async def init(self, connection: Connection) -> None:
        self._connection = connection

    async def prepare(self, sql: str, param_oids: list[int | None]) -> Statement:
        sql, *others = split_statements(sql) or [""]
        if others:
            raise PgError("42601", ONE_STATEMENT)
        if not sql:
            return StaticStatement(sql, None, [])
        if _OTHER_ZONE.match(sql):
            raise PgError("0A000", "the time zone is always UTC; use AT TIME ZONE in the query")
        for pattern, state in _WITHOUT_EFFECT:
            if re.match(pattern, sql, re.I):
                return self._without_effect(sql, state)
        verb, _, name = " ".join(sql.lower().split()).replace(" isolation level", "_isolation").partition(" ")
        if verb == "show" and (name := name.replace("time zone", "timezone")) in SETTINGS:
            return StaticStatement(sql, [ResultColumn(name, TEXT.oid)], [(SETTINGS[name],)])
        query = _ViewQuery(self, sql, param_oids)
        if not self.at_once:
            return query
        portal, columns = query.bind([]), await query.describe()
        return StaticStatement(query.sql, columns, (await portal.execute(0))[0])

    def _without_effect(self, sql: str, state: bytes | None) -> Statement:
        connection = self._connection

        def execute() -> None:
            connection.tx_status = state or connection.tx_status
            verb, name = sql.split()[0], sql.split()[-1]
            if verb.lower() in ("deallocate", "discard"):
                for key in list(connection.statements) if name.lower() == "all" else [name.strip('"')]:
                    connection.statements.pop(key, None)

        return StaticStatement(sql, None, [], execute)

    async def run(self, sql: str) -> tuple[list[ResultColumn], Rows, bool]:
        """The columns, the rows, and whether a limit cut them short."""
        cancelled = threading.Event()
        try:
            return await asyncio.to_thread(self._run, sql, cancelled)
        except asyncio.CancelledError:
            self._backend.sql_guard.cancel(cancelled)
            raise
        except InputError as error:
            raise PgError("25006" if str(error) == READ_ONLY else "42000", str(error)) from None
        except (Busy, StoreUnavailable) as error:
            raise PgError("53000", str(error)) from None
        except (OverflowError, ValueError) as error:
            raise PgError("22000", f"a value cannot be sent, so cast it to text: {error}") from None
        except Exception:
            _logger.exception("A query over the PostgreSQL port failed")
            raise PgError("XX000", "internal error; the server's log has the cause") from None

    def _run(self, sql: str, cancelled: threading.Event) -> tuple[list[ResultColumn], Rows, bool]:
        sql = for_duckdb(sql, self._connection.username, self._connection.database)
        with self._backend.store.sql_source() as source:
            result = self._backend.sql_guard.run_as_arrow(sql, source, cancelled)
        return [ResultColumn(name, oid_of(kind)) for name, kind in result.columns], rows_of(result), result.truncated


class _ViewQuery(Statement):
    """Only running a query tells its columns. pg-mimic asks for them after each `bind`, so that is when it runs."""

    def __init__(self, session: ViewSession, sql: str, param_oids: list[int | None]) -> None:
        self._session, self._text = session, sql
        # pg-mimic reads this only for the word with which it reports the count of rows.
        self.sql = "SELECT"
        count = min(parameter_count(sql), _MOST_PARAMETERS)
        self.param_oids = [oid or TEXT.oid for oid in param_oids + [None] * (count - len(param_oids))]
        self._columns: list[ResultColumn] | None = None
        self._bound: tuple[str, _ResultPortal] | None = None

    def bind(self, params: list[str | None]) -> Portal:
        self._bound = self._with(params), _ResultPortal()
        return self._bound[1]

    async def describe(self) -> list[ResultColumn] | None:
        if self._bound:
            (sql, portal), self._bound = self._bound, None
            self._columns, portal.rows, portal.truncated = await self._session.run(sql)
        elif self._columns is None:
            self._columns, _, _ = await self._session.run(self._with([None] * len(self.param_oids)))
        return self._columns

    def _with(self, values: list[Any]) -> str:
        room = MAX_QUERY_CHARACTERS

        def written(place: int, as_array: bool) -> str:
            nonlocal room
            if not 0 <= place < len(values):
                raise PgError("42P02", f"there is no parameter ${place + 1}")
            value = values[place]
            if as_array and isinstance(value, str):
                value = parse_array_literal(value)
            text = literal(value, self.param_oids[place])
            if (room := room - len(text)) < 0:
                raise PgError("54000", _TOO_LONG)
            return text

        return with_parameters(self._text, written)


class _ResultPortal(Portal):
    def __init__(self) -> None:
        self.rows: Rows = []
        self.truncated = False

    async def execute(self, max_rows: int) -> tuple[Rows, bool]:
        # The protocol cannot mark a result as cut, and a chart of the first rows would look whole.
        if self.truncated and not 0 < max_rows <= len(self.rows):
            raise PgError(
                "54000", "the result is over sql_max_rows or sql_max_result_mb: add a LIMIT, or aggregate in the query"
            )
        count = max_rows if max_rows > 0 else len(self.rows)
        rows, self.rows = self.rows[:count], self.rows[count:]
        return rows, bool(self.rows) or self.truncated
