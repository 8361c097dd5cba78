"""A disk that takes no more makes senders retry, shows in /readyz, and needs no restart afterwards."""

import errno
import resource
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from random import Random

from tests.support.large import as_export, large_run
from tests.support.load import Exporter, Outbox, exports
from tests.support.needs import needs
from tests.support.server import run_cli, serve, wait_for

# A mount of its own needs no root where user namespaces are allowed, and ends with its process.
MOUNT = ["unshare", "-Urm", "sh", "-c", 'mount -t tmpfs -o size=128m tmpfs "$0" && echo mounted && exec cat']
ENTER_MOUNT = """
import ctypes, os
for kind in ("user", "mnt"):
    assert ctypes.CDLL(None).setns(os.open("/proc/{pid}/ns/" + kind, os.O_RDONLY), 0) == 0
"""
NAMESPACES = "Linux with user namespaces, to mount a small disk"


@contextmanager
def small_disk(folder):
    """A path to `folder` in which data/ is a small disk, and the prelude that a process needs to resolve that path."""
    needs(shutil.which("unshare"), NAMESPACES)
    (folder / "data").mkdir(parents=True)
    with subprocess.Popen([*MOUNT, folder / "data"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        needs(holder.stdout.readline(), NAMESPACES)
        folder = Path(f"/proc/{holder.pid}/root{folder}")
        assert shutil.disk_usage(folder / "data").total == 128 << 20
        yield folder, ENTER_MOUNT.format(pid=holder.pid)


@contextmanager
def no_space(server, for_good=False):
    filler = server.data / "filler"
    with filler.open("wb", buffering=0) as file:
        try:
            while True:
                file.write(bytes(1 << 16))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
    yield
    if not for_good:
        filler.unlink()


@contextmanager
def failing_writes(server):
    """The disk has room, so the server learns of this only from a write that fails midway."""
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    size = (server.data / "seamline.duckdb.wal").stat().st_size
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size + 10_000, before[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


def ride_out(folder, fault, **options):
    outbox = Outbox(exports(Random(1), spans=64))
    with serve(folder, **options) as server, Exporter(server, "http") as http, Exporter(server, "grpc") as grpc:

        def readiness():
            return server.http.get("/readyz").json()

        assert [outbox.send_one(http)[0] for _ in range(3)] == ["stored"] * 3
        with fault(server):
            wait_for(lambda: outbox.send_one(http)[0] == 503, "a sender to be told to retry")
            assert outbox.send_one(grpc)[0] == "UNAVAILABLE"
            assert server.http.get("/readyz").status_code == 503
            assert any("is full" in problem or "cannot write" in problem for problem in readiness()["problems"])
            assert [server.http.get(path).status_code for path in ("/healthz", "/", "/metrics")] == [200] * 3
            assert server.sql("SELECT count(*) AS n FROM spans") == [{"n": outbox.stored_spans}]
        wait_for(lambda: readiness()["ready"], "the server to recover")
        assert [outbox.send_one(exporter)[0] for exporter in (http, grpc)] == ["stored"] * 2
        server.kill()
    with serve(folder, **options) as server:
        assert server.sql("SELECT count(*) AS n FROM spans") == [{"n": outbox.stored_spans}]
        wait_for(lambda: not any(readiness()["backlog"].values()), "every span to be scored")
        assert server.wait_until_settled(handoffs=1)


def fill_with_spans(folder, **options):
    """And then something else takes what was left."""
    random, stored = Random(1), 0

    def send_photo(server, conversation=None):
        with Exporter(server, "http") as exporter:
            return exporter.send(as_export(large_run(random, photo_kb=4_000, conversation=conversation)))

    with serve(folder, **options) as server:
        while (answer := send_photo(server, f"chat-{stored}")) == "stored":
            stored += 1
        assert (answer, stored > 10) == (503, True)
        assert len(server.wait_until_settled(stored)) == stored
        server.kill()
    with no_space(server, for_good=True), serve(folder, **options) as server:
        assert send_photo(server) == 503
        assert server.http.delete("/api/v1/conversations?id=chat-0").json()["runs"] == 1
        assert run_cli("backup", folder / "backup.duckdb", "--data", server.data, **options).returncode == 0
        assert server.sql("SELECT count(*) AS n FROM handoffs") == [{"n": stored - 1}]
    with serve(folder, env={"SEAMLINE_KEEP_CONTENT_DAYS": 1e-5}, **options) as server:
        wait_for(lambda: server.sql("SELECT count(*) AS n FROM spans") == [{"n": 0}], "retention")
        wait_for(lambda: send_photo(server) == "stored", "spans to be taken again")
        assert [send_photo(server) for _ in range(8)] == ["stored"] * 8
        assert " ERROR " not in server.log


def test_a_disk_with_no_space_left_by_another_program_and_then_by_spans(tmp_path):
    with small_disk(tmp_path / "one") as (folder, enter):
        ride_out(folder, no_space, prelude=enter)
    with small_disk(tmp_path / "another") as (folder, enter):
        fill_with_spans(folder, prelude=enter)


def test_a_store_whose_writes_fail(tmp_path):
    needs(hasattr(resource, "prlimit"), "Linux, to limit the files of a running process")
    ride_out(tmp_path, failing_writes)
