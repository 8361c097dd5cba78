"""The open database: one writer at a time, any number of readers, and recovery when writing fails."""

import logging
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import duckdb

from seamline.common.errors import InputError
from seamline.store import SCRATCH
from seamline.store.embedded import files, old_rows
from seamline.store.embedded.disk import MIB, Disk
from seamline.store.interface import StoreUnavailable
from seamline.store.tables import Cursor

log = logging.getLogger("seamline.store")

# Trouble with the store, as opposed to a mistake in a statement or its data.
_FAULTS = (
    duckdb.FatalException,
    duckdb.InternalException,
    duckdb.IOException,
    duckdb.OutOfMemoryException,
    duckdb.TransactionException,
    duckdb.ConnectionException,
    duckdb.InterruptException,
)
_RETRY_SECONDS = 0.5
_LONGEST_LOG = 64 << 20
# Writers wait while row groups are merged.
_MOST_MERGERS = 8
_CHECKPOINT_RETRY_SECONDS = 30


class Database:
    def __init__(self, folder: Path, *, create: bool) -> None:
        self.file = folder / files.DATABASE
        if not create and not self.file.exists():
            raise InputError(f"{folder}: holds no Seamline store; name the data folder with --data")
        # Guards the writer, and the memory that mirrors what it has committed.
        self.lock = threading.RLock()
        # Rises whenever the file is reopened, after which that memory must be read again.
        self.generation = 0
        self._fault: str | None = None
        self._retry_at = 0.0
        self._closed = False
        # When the last checkpoint failed, if it did.
        self._checkpoint_failed_at: float | None = None
        # The last one was not made, or was made beside a reader, so deleted rows may still take room.
        self._checkpoint_owed = False
        self._readers: dict[object, list[Cursor]] = {}
        self._reads_begun = 0
        self._readers_changed = threading.Condition()
        self._root: Cursor | None = None
        self._folder_lock = files.lock_folder(folder)
        self.disk = Disk(self.file)
        try:
            self._open_first()
        except BaseException:
            self.close()
            raise

    def _open_first(self) -> None:
        try:
            if self.file.exists():
                shutil.rmtree(self.file.parent / SCRATCH, ignore_errors=True)
                self.disk.make_room()
                self._connect(check=True)
                files.upgrade(self._writer)
                old_rows.rewrite(self._writer, partial(self._write_checkpoint, 0))
            else:
                files.create(self.file)
                self._connect()
            self._limit_memory()
        except (*_FAULTS, OSError) as error:
            raise InputError(f"{self.file}: cannot be opened: {files.first_line(error)}") from None

    def _connect(self, *, check: bool = False) -> None:
        root = files.connect(self.file, check=check, memory_mb=files.MOST_MEMORY_MB)
        self._writer = root.cursor().execute("USE store")
        self._root = root
        self._count_unused()

    def _limit_memory(self) -> None:
        # This fails if the log's rows fit neither in memory nor on a full disk. Each checkpoint tries again.
        with suppress(duckdb.OutOfMemoryException, duckdb.IOException):
            files.limit_memory(self._writer, files.MEMORY_MB)

    @contextmanager
    def locked(self) -> Iterator[Cursor]:
        """The writer's cursor, outside any transaction. Memory can be changed under the same lock as the file."""
        with self.lock:
            self._recover()
            try:
                yield self._writer
            except _FAULTS as error:
                raise self._failed(error) from error

    @contextmanager
    def looking(self) -> Iterator[Cursor]:
        """Like `locked`, for a look-up, which can be answered even while writes fail."""
        with self.lock, self.cursors():
            yield self._writer

    @contextmanager
    def writing(self) -> Iterator[Cursor]:
        """A transaction."""
        with self.locked() as cursor:
            with files.transaction(cursor):
                yield cursor
            if self.disk.log_size() > _LONGEST_LOG:
                with suppress(StoreUnavailable):
                    self.checkpoint()

    @contextmanager
    def cursors(self) -> Iterator[Callable[[], Cursor]]:
        """Makes cursors for reading, which are closed at the end."""
        if self._fault:
            with suppress(StoreUnavailable), self.lock:
                self._recover()
        made: list[Cursor] = []
        ticket = object()
        with self._readers_changed:
            if (root := self._root) is None:
                raise StoreUnavailable(self.problem_now() or "the store is being reopened")
            self._readers[ticket] = made
            self._reads_begun += 1

        def new_cursor() -> Cursor:
            with self._readers_changed:
                made.append(cursor := root.cursor())
            # The buffer is measured without the strings in it, so its default can hold hundreds of megabytes.
            return cursor.execute("USE store; SET streaming_buffer_size = '64KB'")

        try:
            yield new_cursor
        except duckdb.FatalException as error:
            raise self._failed(error) from error
        except (*_FAULTS, OSError, MemoryError) as error:
            if not isinstance(error, _FAULTS) and not files.out_of_memory(error):
                raise
            raise StoreUnavailable(f"the store cannot be read: {files.first_line(error)}") from error
        finally:
            with self._readers_changed:
                for cursor in made:
                    cursor.close()
                del self._readers[ticket]
                self._readers_changed.notify_all()

    @contextmanager
    def reading(self) -> Iterator[Cursor]:
        """A cursor that sees one moment throughout."""
        with self.cursors() as new_cursor:
            yield new_cursor().execute("BEGIN TRANSACTION READ ONLY")

    def require_room(self, size: int) -> None:
        """Raises StoreUnavailable unless the disk can take this many bytes of new records."""
        # A checkpoint compresses what is in the log, and may put it into unused blocks.
        if self.disk.problem(size) and (self._checkpoint_owed or self.disk.log_size() > MIB):
            # With nothing in the log, DuckDB would skip it.
            if not self.disk.log_size() and self.disk.make_room() > MIB:
                with self.locked() as cursor:
                    cursor.execute("INSERT INTO stored.probe VALUES (''); DELETE FROM stored.probe")
            self.checkpoint()
        if problem := self.disk.problem(size):
            raise StoreUnavailable(problem)
        if size:
            self.disk.keep_spare(size)

    def checkpoint(self, mergers: int = _MOST_MERGERS) -> bool:
        """Compress new rows and free deleted ones, unless room is lacking or a reader still needs them as they were."""
        with self.locked(), suppress(duckdb.TransactionException):
            self._checkpoint_owed = True
            if (failed_at := self._checkpoint_failed_at) is not None:
                if time.monotonic() < failed_at + _CHECKPOINT_RETRY_SECONDS:
                    return False
                mergers = 0
            if self._write_checkpoint(mergers):
                self._limit_memory()
                return True
        return False

    def _write_checkpoint(self, mergers: int) -> bool:
        if (mergers := min(mergers, self.disk.mergers_possible())) < 0:
            return False
        with self._readers_changed:
            reads_ended = self._reads_begun - len(self._readers)
        try:
            self._writer.execute(f"SET max_vacuum_tasks = {mergers:d}; CHECKPOINT")
        except duckdb.Error as error:
            if not isinstance(error, duckdb.TransactionException):
                self._checkpoint_failed_at = time.monotonic()
            raise
        self._checkpoint_failed_at, self._checkpoint_owed = None, self._reads_begun > reads_ended
        self._count_unused()
        return True

    def _count_unused(self) -> None:
        sql = "SELECT free_blocks * block_size FROM pragma_database_size() WHERE database_name = 'store'"
        self.disk.unused = self._writer.execute(sql).fetchall()[0][0]

    def problem_now(self) -> str | None:
        return "the store is closed" if self._closed else self._fault

    def problem(self) -> str | None:
        if (self._fault or self._checkpoint_owed) and self.lock.acquire(blocking=False):
            try:
                with suppress(StoreUnavailable):
                    self._recover()
                    self.require_room(0)
            finally:
                self.lock.release()
        return self.problem_now()

    def close(self) -> None:
        with self.lock:
            with suppress(StoreUnavailable):
                if self._root is not None and self.disk.log_size():
                    self.checkpoint(mergers=0)
            self._closed = True
            self._disconnect()
            self._folder_lock.close()

    def _failed(self, error: BaseException) -> StoreUnavailable:
        fault = f"the store cannot write: {files.first_line(error)}"
        if not self._fault:
            log.error("%s", fault)
        self._fault = fault
        self._retry_at = time.monotonic() + _RETRY_SECONDS
        return StoreUnavailable(fault)

    def _recover(self) -> None:
        if self._closed:
            raise StoreUnavailable("the store is closed")
        with suppress(OSError):
            self.disk.make_room()
        if not self._fault:
            return
        if time.monotonic() < self._retry_at:
            raise StoreUnavailable(self._fault)
        try:
            if not self._usable():
                self._disconnect()
                self._connect()
                self._limit_memory()
                self.generation += 1
            # About one request's worth, so that a disk with a few free bytes does not pass for mended.
            self._writer.execute("INSERT INTO stored.probe VALUES (repeat('x', 1000000))")
            self._writer.execute("DELETE FROM stored.probe")
        except duckdb.Error as error:
            raise self._failed(error) from error
        log.warning("the store can write again")
        self._fault = None

    def _usable(self) -> bool:
        try:
            return self._root is not None and bool(self._writer.execute("FROM stored.meta").fetchall())
        except duckdb.Error:
            return False

    def _disconnect(self) -> None:
        with self._readers_changed:
            root, self._root = self._root, None
            # Two instances must never have the file open at once, and any cursor keeps its instance alive.
            while self._readers:
                for cursors in self._readers.values():
                    for cursor in cursors:
                        with suppress(duckdb.Error):
                            cursor.interrupt()
                self._readers_changed.wait(0.1)
        if root is not None:
            for connection in (self._writer, root):
                with suppress(duckdb.Error):
                    connection.close()
