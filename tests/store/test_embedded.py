"""What only the embedded store has: its file, its lock, and its disk."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pytest
import zstandard

from seamline.common.errors import InputError
from seamline.store import open_store
from seamline.store.embedded import database, files
from seamline.store.embedded.backups import restore_backup
from seamline.store.interface import Retention, StoreInUse, StoreUnavailable
from seamline.store.work import JoinWindow
from seamline_collector.records import Batch
from tests.support.stored import DAY, EVERY_FIELD, LOG, T0, full_run, run, settle_without_runs, span, trace_id, verdict

# Those that have been released.
FORMATS = sorted(int(file.name.split(".")[0]) for file in (Path(__file__).parent / "formats").glob("*.duckdb.zst"))


@pytest.fixture(scope="module")
def stores_are_quick():
    """Not here: each is made and run as a user's is."""


def unpack(version, folder):
    packed = Path(__file__).parent / "formats" / f"{version}.duckdb.zst"
    (folder / files.DATABASE).write_bytes(zstandard.decompress(packed.read_bytes()))
    return folder / files.DATABASE


def layout(store):
    return store.query(
        "SELECT table_name, column_name, data_type FROM information_schema.columns WHERE table_catalog = 'store'"
        " ORDER BY ALL"
    )


def count_spans(store):
    return store.query("SELECT count(*) AS n FROM spans")[0]["n"]


def noisy_batch(label, spans=50):
    return Batch([span(label, n + 1, attributes={"text": os.urandom(2_000).hex()}) for n in range(spans)])


@pytest.mark.parametrize("version", FORMATS)
def test_a_file_of_each_format_opens_with_all_that_it_held(version, tmp_path):
    unpack(version, tmp_path)
    with open_store(tmp_path, create=False) as store, open_store(tmp_path / "new") as new:
        assert layout(store) == layout(new)
        assert store.run(trace_id("a")) == full_run()
        assert EVERY_FIELD in store.records([trace_id("a")]).spans
        assert store.add(Batch([EVERY_FIELD], [LOG]), T0).stored_logs == 0
        assert store.document("notes", "key") == {"n": 1}
        assert [trace.id for trace in store.work.claim(T0).traces] == [trace_id("waiting")]
        assert len(store.work.joins_in([JoinWindow("key", T0, T0, with_wants=False)])) == 1


def test_a_migration_is_applied_once_and_a_failing_one_changes_nothing(tmp_path, monkeypatch):
    unpack(FORMATS[-1], tmp_path)
    good = "ALTER TABLE stored.runs ADD COLUMN extra INTEGER DEFAULT 7"
    monkeypatch.setattr(files, "MIGRATIONS", [*files.MIGRATIONS, good, "SELECT error('no')"])
    with pytest.raises(duckdb.Error):
        open_store(tmp_path)
    assert files.check_readable(tmp_path / files.DATABASE) == FORMATS[-1]
    files.MIGRATIONS.pop()
    for _ in range(2):
        with open_store(tmp_path) as store:
            assert store.query("SELECT extra FROM stored.runs") == [{"extra": 7}]


def test_views_are_built_again_only_if_they_are_not_ours(tmp_path):
    file = tmp_path / files.DATABASE
    open_store(tmp_path).close()
    written = file.read_bytes()
    open_store(tmp_path).close()
    assert file.read_bytes() == written
    for change in ("CREATE OR REPLACE VIEW runs AS SELECT 1 AS id", "DROP VIEW runs"):
        with duckdb.connect(file) as connection:
            connection.execute(f"{change}; CREATE OR REPLACE VIEW theirs AS SELECT 1 AS n")
        with open_store(tmp_path) as store:
            assert (store.query("FROM runs"), store.query("FROM theirs")) == ([], [{"n": 1}])


def newer(file):
    with duckdb.connect(unpack(1, file.parent)) as connection:
        connection.execute("UPDATE stored.meta SET schema_version = 999; PRAGMA disable_checkpoint_on_shutdown")


def foreign(file):
    with duckdb.connect(file) as connection:
        connection.execute("CREATE TABLE theirs (n INTEGER)")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (newer, "newer Seamline"),
        (foreign, "not one of Seamline's"),
        (lambda f: f.write_text("junk"), "cannot be opened"),
    ],
)
def test_a_file_that_we_cannot_use_is_refused_untouched(tmp_path, make, cause):
    def contents():
        return {file.name: file.read_bytes() for file in tmp_path.glob(files.DATABASE + "*")}

    make(tmp_path / files.DATABASE)
    before = contents()
    for attempt in (lambda: open_store(tmp_path), lambda: restore_backup(tmp_path / files.DATABASE, tmp_path / "new")):
        with pytest.raises(InputError, match=cause):
            attempt()
    assert contents() == before


def test_a_folder_takes_one_holder_and_is_made_only_on_request(tmp_path):
    folder = tmp_path / "it's data"
    with pytest.raises(InputError, match="holds no Seamline store"):
        open_store(folder, create=False)
    assert not folder.exists()
    with open_store(folder), pytest.raises(StoreInUse, match="in use by another"):
        open_store(folder)
    open_store(folder, create=False).close()
    with pytest.raises(InputError, match="already holds a store"):
        restore_backup(unpack(1, tmp_path), folder)


@contextmanager
def files_limited_to(size):
    """Writes past this size fail, as on a full disk."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("during", ["a commit", "a checkpoint"])
def test_a_full_disk_is_retryable_shows_in_health_and_heals(tmp_path, monkeypatch, during):
    monkeypatch.setattr(database, "_RETRY_SECONDS", 0)
    with open_store(tmp_path) as store:
        store.add(noisy_batch("kept", 500), T0)
        log_size = (tmp_path / f"{files.DATABASE}.wal").stat().st_size
        with files_limited_to(log_size + 50_000 if during == "a commit" else 1_000_000):
            if during == "a checkpoint":
                # This invalidates the whole DuckDB instance.
                with pytest.raises(StoreUnavailable), store._database.locked() as cursor:
                    cursor.execute("CHECKPOINT")
            for _ in range(2):
                with pytest.raises(StoreUnavailable):
                    store.add(noisy_batch("refused"), T0)
            assert "cannot write" in store.problem()
            assert count_spans(store) == 500
        assert store.problem() is None
        assert store.add(noisy_batch("refused"), T0).stored_spans == 50
        assert store.add(noisy_batch("kept"), T0).stored_spans == 0
        assert len(store.work.claim(T0).traces) == 2
    with open_store(tmp_path) as store:
        assert count_spans(store) == 550


@pytest.mark.parametrize("next_comes", ["a health check", "a span"])
@pytest.mark.parametrize("removal", ["retention", "deletion"])
def test_a_full_disk_is_freed_by_a_removal_that_ran_during_a_query(tmp_path, monkeypatch, next_comes, removal):
    usage, file = shutil.disk_usage(tmp_path), tmp_path / files.DATABASE
    with open_store(tmp_path) as store:
        store.add(Batch([span(n, attributes={"photo": os.urandom(1 << 20).hex()}) for n in range(3)]), T0)
        settle_without_runs(store, T0)
        store.expire(T0, Retention())
        monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=(66 << 20) - file.stat().st_size))
        with store.sql_source() as source:
            source.cursor().execute("BEGIN; SELECT count(*) FROM spans")
            if removal == "retention":
                store.expire(T0 + 30 * DAY, Retention())
            else:
                store.delete_runs([], [trace_id(n) for n in range(3)])
            assert "is full" in store.problem()
        if next_comes == "a span":
            store.add(Batch([span("new")]), T0 + 30 * DAY)
        assert store.problem() is None


def test_spans_are_refused_while_there_is_still_room_for_verdicts(tmp_path, monkeypatch):
    with open_store(tmp_path) as store:
        usage = shutil.disk_usage(tmp_path)._replace(free=1 << 20)
        with monkeypatch.context() as patch:
            patch.setattr(shutil, "disk_usage", lambda _: usage)
            with pytest.raises(StoreUnavailable, match="is full"):
                store.add(Batch([span("a")]), T0)
            assert "is full" in store.problem()
            store.expire(T0, Retention())
        assert store.problem() is None


WRITER = """
import itertools, sys
from pathlib import Path
from seamline.store import open_store
from tests.support.stored import T0, run, verdict, write_runs

store = open_store(Path(sys.argv[1]))
for n in itertools.count():
    write_runs(store, [run(n, verdict(n))], T0 + n)
    print(n, flush=True)
"""


def test_what_was_committed_survives_a_kill(tmp_path):
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", WRITER, tmp_path], stdout=subprocess.PIPE, cwd=root) as writer:
        for _ in range(10):
            writer.stdout.readline()
        time.sleep(0.013)
        writer.send_signal(signal.SIGKILL)
        written = 10 + len(writer.stdout.readlines())
    with open_store(tmp_path) as store:
        assert [store.run(trace_id(n)) for n in range(written)] == [run(n, verdict(n)) for n in range(written)]
        scored = {row["id"] for row in store.query("FROM runs")}
        claim = store.work.claim(T0 + DAY)
        waiting = {trace.id for trace in claim.traces} if claim else set()
        assert {row["trace_id"] for row in store.query("FROM spans")} - scored == waiting


def test_steady_traffic_fills_row_groups_too_far_for_them_to_be_merged(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_ROW_GROUP_ROWS", 2_048)
    with open_store(tmp_path) as store:
        for request in range(5 * 9):
            store.add(Batch([span(request, n + 1) for n in range(200)]), T0 + request)
        groups = store.query(
            "SELECT sum(count) AS spans FROM pragma_storage_info('stored.spans')"
            " WHERE column_path = '[0]' AND persistent GROUP BY row_group_id"
        )
    assert groups == [{"spans": 1_800}] * 5


def test_the_file_stops_growing_once_retention_keeps_up(tmp_path, monkeypatch):
    # Space is freed a row group at a time, so they are scaled down with the traffic.
    monkeypatch.setattr(files, "_ROW_GROUP_ROWS", 2_048)
    sizes = []
    with open_store(tmp_path) as store:
        for day in range(12):
            spans = [span(day, n + 1, attributes={"text": os.urandom(500).hex()}) for n in range(2_100)]
            store.add(Batch(spans), T0 + day * DAY)
            store.expire(T0 + day * DAY, Retention(content_ns=DAY))
            sizes.append((tmp_path / files.DATABASE).stat().st_size)
    assert max(sizes[6:]) < 1.25 * max(sizes[:6])


def test_kills_soon_after_each_start_condemn_no_trace(tmp_path):
    def claim_and_stop(seconds):
        with open_store(tmp_path) as store:
            claim = store.work.claim(T0) or store.work.claim(T0 + seconds * 10**9)
            return claim and claim.traces[0].failures

    with open_store(tmp_path) as store:
        store.add(Batch([span("a")]), T0)
    assert [claim_and_stop(seconds) for seconds in (1, 1, 1, 1, 4, 5, 1)] == [0, 1, 2, None, None, 3, 4]
