import threading
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from importlib.util import find_spec

import duckdb
import pytest

from seamline.common.errors import InputError
from seamline.server.running import Server
from seamline.settings import Settings
from seamline.store.sandbox import Source, SqlGuard, guard
from tests.support.needs import needs
from tests.support.server import PATIENCE


def test_a_cancelled_query_gives_its_place_to_the_next(tmp_path, monkeypatch):
    needs(find_spec("pg_mimic") and find_spec("psycopg"), "the extras `postgres` and `cluster`")
    psycopg, started, run = import_module("psycopg"), threading.Event(), guard._Child.run
    monkeypatch.setattr(guard, "QUERIES_AT_ONCE", 1)
    monkeypatch.setattr(guard._Child, "run", lambda *arguments: started.set() or run(*arguments))
    settings = Settings(data=tmp_path, http_port=0, grpc_port=0, postgres_port=0, workers=0, sql_timeout=600)
    with (
        ThreadPoolExecutor() as pool,
        Server(settings) as server,
        psycopg.connect(f"postgresql://ana@{server.postgres_address}", autocommit=True) as database,
    ):
        slow = pool.submit(database.execute, "SELECT sleep_ms(600_000)")
        assert started.wait(PATIENCE)
        database.cancel_safe()
        assert isinstance(slow.exception(), psycopg.errors.QueryCanceled)
        assert pool.submit(database.execute, "SELECT 1").result(PATIENCE).fetchall() == [(1,)]


def test_a_query_that_was_cancelled_before_its_turn_does_not_start():
    sql_guard, cancelled = SqlGuard(), threading.Event()
    sql_guard.cancel(cancelled)
    with pytest.raises(InputError, match="cancelled"):
        sql_guard.run_as_arrow("SELECT 1", Source(duckdb.connect, []), cancelled)
