"""The worker processes that analyse live traffic, imports and rescoring alike. A round borrows one throughout."""

import gc
import logging
import math
import os
import pickle
import queue
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import IO

import msgspec

from seamline.analysis.rules import Rules
from seamline.analysis.rules.loading import rules_from_documents
from seamline.analysis.runs.exchanges import Exchange
from seamline.analysis.runs.joins import Join
from seamline.common.workers import start_worker
from seamline.server.scheduler.analyst import Analysis, Analyst, RunTask
from seamline.store.packed import PackedRecords

log = logging.getLogger("seamline.scoring")

_ID_LENGTH = 32
_RESTART_SECONDS = 60
# Far beyond any honest analysis. It ends a worker that a rule's pattern has sent into a search without end.
_PATIENCE_SECONDS = 600


class AnalysisFailed(Exception):
    """Its text names the cause, and never quotes a trace."""

    def __init__(self, cause: str, trace_id: str) -> None:
        super().__init__(cause)
        # The trace, or the first trace of the run, that was being worked on. Empty if there was none yet.
        self.trace_id = trace_id


class LocalAnalyst:
    """Analyses in this process."""

    def __init__(self, rules: Rules) -> None:
        self._at = ""
        self._analyst = Analyst(rules, lambda trace_id: setattr(self, "_at", trace_id))

    def read(self, records: PackedRecords) -> list[Join]:
        with self._naming_faults():
            return self._analyst.read(records)

    def look_back(self, runs: Sequence[Sequence[str]], earlier: Sequence[Exchange]) -> None:
        with self._naming_faults():
            self._analyst.look_back(runs, earlier)

    def score(self, tasks: Sequence[RunTask]) -> list[Analysis]:
        with self._naming_faults():
            return self._analyst.score(tasks)

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise AnalysisFailed(type(error).__name__, self._at) from error


class WorkerAnalyst:
    """Analyses in a process of its own, which ends by itself if ours does."""

    def __init__(self) -> None:
        # The worker writes there what it is working on. Unlike a message, that wakes nobody.
        self._progress = _nameless_file()
        self._worker = start_worker(__name__, [], quiet=True, output=self._progress)
        self._rules: Rules | None = None

    @property
    def alive(self) -> bool:
        return self._worker.process.poll() is None

    def begin(self, rules: Rules) -> None:
        self._call(b"begin", b"" if rules is self._rules else pickle.dumps(rules.documents))
        self._rules = rules

    def read(self, records: PackedRecords) -> list[Join]:
        return msgspec.msgpack.decode(self._call(b"read", msgspec.msgpack.encode(records)), type=list[Join])

    def look_back(self, runs: Sequence[Sequence[str]], earlier: Sequence[Exchange]) -> None:
        self._call(b"look back", msgspec.msgpack.encode((runs, earlier)))

    def score(self, tasks: Sequence[RunTask]) -> list[Analysis]:
        return msgspec.msgpack.decode(self._call(b"score", msgspec.msgpack.encode(tasks)), type=list[Analysis])

    def close(self) -> None:
        self._worker.stop()
        self._progress.close()

    def _call(self, kind: bytes, body: bytes) -> bytes:
        process, connection = self._worker
        try:
            connection.send_bytes(kind)
            connection.send_bytes(body)
            if not connection.poll(_PATIENCE_SECONDS):
                cause = f"no answer in {_PATIENCE_SECONDS} seconds"
            elif (answer := connection.recv_bytes()).startswith(b"!"):
                cause = answer[1:].decode()
            else:
                return answer
        except (EOFError, OSError):
            code = process.wait()
            cause = f"the worker was killed by signal {-code}" if code < 0 else f"the worker exited with code {code}"
        trace_id = os.pread(self._progress.fileno(), _ID_LENGTH, 0).decode().strip()
        self.close()
        raise AnalysisFailed(cause, trace_id)


AnyAnalyst = LocalAnalyst | WorkerAnalyst


class Slot:
    """The place of one worker, which starts when it is first needed."""

    def __init__(self, *, with_worker: bool) -> None:
        self._worker: WorkerAnalyst | None = None
        self._start_at = 0.0 if with_worker else math.inf

    def analyst(self, rules: Rules) -> AnyAnalyst:
        """For one round. Where no worker can be started, which is no run's fault, it is this process."""
        if self._worker and not self._worker.alive:
            self.close()
        if time.monotonic() >= self._start_at:
            try:
                self._worker = self._worker or WorkerAnalyst()
                self._worker.begin(rules)
                return self._worker
            except (AnalysisFailed, OSError) as error:
                log.warning("a worker did not start, so runs are analysed in the server's process for now: %s", error)
                self._start_at = time.monotonic() + _RESTART_SECONDS
        return LocalAnalyst(rules)

    def close(self) -> None:
        if worker := self._worker:
            self._worker = None
            worker.close()


class Pool:
    """With no workers, it analyses in this process, one round at a time."""

    def __init__(self, workers: int) -> None:
        self.size = max(1, workers)
        # Last in, first out, so that a second process starts only when the first is busy.
        self._free: queue.LifoQueue[Slot] = queue.LifoQueue()
        for _ in range(self.size):
            self._free.put(Slot(with_worker=workers > 0 and sys.platform != "win32"))

    @contextmanager
    def borrow(self) -> Iterator[Slot]:
        slot = self._free.get()
        try:
            yield slot
        finally:
            self._free.put(slot)

    def close(self) -> None:
        """End the processes, once their rounds are over. They start again if they are needed."""
        for slot in [self._free.get() for _ in range(self.size)]:
            slot.close()
            self._free.put(slot)


def _nameless_file() -> IO[bytes]:
    """In memory if it can be, as a container may have no folder to write to."""
    return os.fdopen(os.memfd_create("progress"), "r+b") if hasattr(os, "memfd_create") else tempfile.TemporaryFile()


def _work() -> None:
    # If memory runs out, the system should end this process and not the server.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    # Next to no garbage is made in cycles, so it is collected only between rounds.
    gc.disable()
    connection = Connection(sys.stdin.fileno())

    def note(trace_id: str) -> None:
        os.pwrite(sys.stdout.fileno(), trace_id.ljust(_ID_LENGTH).encode(), 0)

    while True:
        kind, body = connection.recv_bytes(), connection.recv_bytes()
        note("")
        answer: Sequence[object] = []
        try:
            if kind == b"begin":
                if body:
                    rules = rules_from_documents(pickle.loads(body))
                analyst = Analyst(rules, note)
            elif kind == b"read":
                records, body = msgspec.msgpack.decode(body, type=PackedRecords), b""
                answer = analyst.read(records)
                del records
            elif kind == b"look back":
                analyst.look_back(*msgspec.msgpack.decode(body, type=tuple[list[list[str]], list[Exchange]]))
            else:
                answer = analyst.score(msgspec.msgpack.decode(body, type=list[RunTask]))
            # It is a list, so its first byte is never that of a failure.
            connection.send_bytes(msgspec.msgpack.encode(answer))
        except Exception as error:
            connection.send_bytes(b"!" + type(error).__name__.encode())
        if kind == b"score":
            del answer
            gc.collect(1)


if __name__ == "__main__":
    _work()
