"""What a release stored opens whole. `formats/write_released.py` had the release itself write the archives."""

import os
import signal
import subprocess
import tarfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import zstandard

from seamline.store import open_store
from seamline.store.embedded.backups import restore_backup
from seamline.store.export import write_parquet
from tests.store.formats.write_released import FILES, traffic
from tests.support.server import run_cli
from tests.support.stored import T0, run, verdict, write_runs

# The second step is killed within its transaction, once it has deleted the old rows.
DIES_AFTER_ONE_STEP = """
import itertools, os
from seamline.store.embedded import old_rows

old_rows._STEP_BYTES, insert, calls = 150_000, old_rows.insert, itertools.count()
old_rows.insert = lambda *arguments: insert(*arguments) if next(calls) < 3 else os.kill(os.getpid(), 9)
"""


def unpack(name, folder):
    with (
        zstandard.open(Path(__file__).parent / "formats" / f"{name}.tar.zst") as packed,
        tarfile.open(fileobj=packed, mode="r|") as archive,
    ):
        # Debian 12's Python has no filters, and later ones warn without.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)


def assert_whole(store, folder):
    for released in (folder / "views").iterdir():
        write_parquet(store, released.stem, folder / "now.parquet", None, None)
        then = pq.read_table(released)
        now = pq.read_table(folder / "now.parquet", columns=then.column_names)
        assert sorted(map(repr, now.to_pylist())) == sorted(map(repr, then.to_pylist())), released.stem
    summed = "SELECT count(*) AS n FROM run_progress, unnest(subgoals_met::JSON[])"
    assert store.query(summed) == store.query("SELECT count(*) AS n FROM subgoals")
    large = traffic()[0]
    kept = store.records([large.spans[0].trace_id])
    assert (sorted(kept.spans, key=lambda span: span.end_ns), kept.logs) == (large.spans, large.logs)
    assert store.add(large, T0).stored_spans == 0
    if "ending" not in pq.read_schema(folder / "views/handoffs.parquet").names:
        assert store.query("SELECT DISTINCT suspected, ending, analyzer_version FROM handoffs") == [
            {"suspected": [], "ending": "unknown", "analyzer_version": None}
        ]
    new = run("new", verdict("new", suspected=["only by post"], ending="limit", analyzer_version="9"))
    write_runs(store, [new])
    assert store.run(new.id) == new


@pytest.mark.parametrize("name", ["1-embedded", "2-embedded"])
def test_an_embedded_store_that_was_killed(name, tmp_path):
    unpack(name, tmp_path)
    with open_store(tmp_path / "data", create=False) as store:
        assert_whole(store, tmp_path)


@pytest.mark.parametrize("name", ["1-embedded", "1-cluster", "2-embedded", "2-cluster"])
def test_a_backup(name, tmp_path):
    unpack(name, tmp_path)
    restore_backup(tmp_path / "backup.duckdb", tmp_path / "restored")
    with open_store(tmp_path / "restored", create=False) as store:
        assert_whole(store, tmp_path)


def test_an_embedded_store_whose_upgrade_is_killed_at_each_step(tmp_path):
    unpack("1-embedded", tmp_path)
    codes = []
    while 0 not in codes and len(codes) < 20:
        codes.append(run_cli("sql", "SELECT 1", "--data", tmp_path / "data", prelude=DIES_AFTER_ONE_STEP).returncode)
    assert codes[:3] == [-signal.SIGKILL] * 3
    with open_store(tmp_path / "data", create=False) as store:
        assert_whole(store, tmp_path)
        assert store.query("SELECT max(strlen(attributes)) < 10000 AS small FROM stored.spans") == [{"small": True}]


@pytest.mark.cluster
@pytest.mark.parametrize("version", [1, 2])
def test_a_cluster_whose_first_upgrade_stopped_midway(version, cluster, tmp_path, monkeypatch):
    from seamline.store.cluster import setup

    unpack(f"{version}-cluster", tmp_path)
    dump = (tmp_path / "postgres.sql").read_text().replace(FILES, str(tmp_path / "files"))
    psql = Path(os.environ["SEAMLINE_TEST_CLUSTER"], "programs/bin/psql")
    subprocess.run([psql, "-qv", "ON_ERROR_STOP=1", cluster.postgres.url()], input=dump, text=True, check=True)
    with monkeypatch.context() as patch:
        patch.setattr(setup, "MIGRATIONS", [*setup.MIGRATIONS, "SELECT pg_terminate_backend(pg_backend_pid())"])
        with pytest.raises(Exception, match="terminating connection"):
            cluster.open(tmp_path / "data")
    assert cluster.postgres.execute("SELECT schema_version FROM seamline.meta") == [(version,)]
    with cluster.open(tmp_path / "data", create=False) as store:
        store.backup(tmp_path / "upgraded.duckdb")
        assert_whole(store, tmp_path)
    restore_backup(tmp_path / "upgraded.duckdb", tmp_path / "restored")
    with open_store(tmp_path / "restored", create=False) as store:
        assert_whole(store, tmp_path)
