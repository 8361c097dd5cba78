"""Keeps the child processes, and holds each query to its limits."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import msgspec

from seamline.common.errors import InputError
from seamline.store.sandbox.channel import Channel, Done, FromChild, OfferedView, Query, Ready
from seamline.store.sandbox.model import ArrowResult, QueryResult, Source, SqlLimits

if TYPE_CHECKING:
    from seamline.store.sandbox.feed import Feed

MAX_QUERY_CHARACTERS = 100_000
QUERIES_AT_ONCE = 2
# Waiting takes one of the web server's threads, and pages need those too.
QUERIES_WAITING = 16
# An idle child gives its memory back after this long.
IDLE_SECONDS = 60

_CANCELLED = "the query was cancelled"
_decode = msgspec.json.Decoder(FromChild).decode


class Busy(Exception):
    """Too many queries are under way. The same one may succeed in a moment."""


class SqlGuard:
    """Safe to share between threads. It serves one store, whose views it remembers."""

    def __init__(self, limits: SqlLimits | None = None) -> None:
        self._limits = limits or SqlLimits()
        self._admitted = threading.Semaphore(QUERIES_AT_ONCE + QUERIES_WAITING)
        self._running = threading.Semaphore(QUERIES_AT_ONCE)
        self._lock = threading.Lock()
        self._idle: dict[_Child, threading.Timer] = {}
        self._working: dict[_Child, threading.Event | None] = {}
        self._views: dict[str, OfferedView] = {}

    def run(self, sql: str, source: Source) -> QueryResult:
        """Raises InputError for a query that is wrong, not allowed or over a limit, and Busy."""
        done = self._admit(sql, source, as_arrow=False)
        if done.result is None:
            raise InputError(done.error)
        return done.result

    def run_as_arrow(self, sql: str, source: Source, cancelled: threading.Event | None = None) -> ArrowResult:
        """Like `run`, with the columns' types kept. Another thread may give `cancelled` to `cancel`."""
        done = self._admit(sql, source, as_arrow=True, cancelled=cancelled)
        if done.arrow is None:
            raise InputError(done.error)
        return done.arrow

    def cancel(self, cancelled: threading.Event) -> None:
        """End the query that was given this event. If it is still waiting, it will not start."""
        with self._lock:
            cancelled.set()
            for child, event in self._working.items():
                if event is cancelled:
                    child.abandon(_CANCELLED)

    def _admit(self, sql: str, source: Source, *, as_arrow: bool, cancelled: threading.Event | None = None) -> Done:
        if len(sql) > MAX_QUERY_CHARACTERS:
            raise InputError(f"the query is longer than {MAX_QUERY_CHARACTERS:,} characters")
        if "\0" in sql or any("\ud800" <= character <= "\udfff" for character in sql):
            raise InputError("the query holds a NUL or bytes that are not UTF-8")
        if self._admitted.acquire(blocking=False):
            try:
                if self._running.acquire(timeout=self._limits.seconds):
                    try:
                        return self._run(sql, source, as_arrow, cancelled)
                    finally:
                        self._running.release()
            finally:
                self._admitted.release()
        raise Busy("too many queries are running; try again in a moment")

    def close(self) -> None:
        """End the idle children, and the queries under way."""
        with self._lock:
            idle, working = list(self._idle), list(self._working)
        for child in idle:
            self._retire(child)
        for child in working:
            child.abandon("the query was stopped because Seamline is shutting down")

    def _run(self, sql: str, source: Source, as_arrow: bool, cancelled: threading.Event | None) -> Done:
        from seamline.store.sandbox.feed import Feed, describe

        child, done = self._take(cancelled), Done(reusable=False)
        try:
            for name in set(source.views) - self._views.keys():
                self._views[name] = describe(source, name)
            views = [self._views[name] for name in source.views]
            with closing(Feed(source, views)) as feed:
                done = child.run(Query(sql, views, as_arrow), feed)
        finally:
            self._give_back(child, done.reusable)
        return done

    def _take(self, cancelled: threading.Event | None) -> "_Child":
        with self._lock:
            if cancelled and cancelled.is_set():
                raise InputError(_CANCELLED)
            while self._idle:
                child, timer = self._idle.popitem()
                timer.cancel()
                if child.alive():
                    break
                child.end()
            else:
                child = _Child(self._limits)
            self._working[child] = cancelled
            return child

    def _give_back(self, child: "_Child", reusable: bool) -> None:
        with self._lock:
            del self._working[child]
            if reusable:
                self._idle[child] = _after(IDLE_SECONDS, self._retire, child)
                return
        child.end()

    def _retire(self, child: "_Child") -> None:
        with self._lock:
            timer = self._idle.pop(child, None)
        if timer:
            timer.cancel()
            child.end()


class _Child:
    def __init__(self, limits: SqlLimits) -> None:
        self._limits = limits
        self._process = subprocess.Popen(
            [
                sys.executable,
                "-B",
                "-P",
                "-m",
                "seamline.store.sandbox.child",
                msgspec.json.encode(asdict(limits)).decode(),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=_environment_without_secrets(),
            # Ctrl-C is for the server, which ends its children itself.
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        self._channel = Channel(self._process.stdout, self._process.stdin)
        self._feed: Feed | None = None
        self._abandoned = ""

    def alive(self) -> bool:
        return not self._abandoned and self._process.poll() is None

    def run(self, query: Query, feed: "Feed") -> Done:
        self._feed = feed
        too_slow = f"the query took longer than {self._limits.seconds:g} s (the sql_timeout setting)"
        deadline = None
        try:
            self._channel.send(query)
            while not isinstance(message := _decode(self._channel.receive_bytes()), Done):
                if not isinstance(message, Ready):
                    self._channel.send_bytes(feed.answer(message))
                elif deadline is None:
                    deadline = _after(self._limits.seconds, self.abandon, too_slow)
            return Done(error=self._abandoned, reusable=False) if self._abandoned else message
        except Exception as error:
            if self._abandoned:
                return Done(error=self._abandoned, reusable=False)
            if not isinstance(error, EOFError | BrokenPipeError):
                raise
            if deadline is None:
                raise RuntimeError(f"the SQL process did not start (exit code {self._process.wait()})") from None
            # An allocation that fails deep in native code ends the process rather than raising.
            return Done(error=self._limits.out_of_memory + ", or crashed its process", reusable=False)
        finally:
            if deadline:
                deadline.cancel()

    def abandon(self, reason: str) -> None:
        self._abandoned = reason
        self._process.kill()
        if self._feed:
            self._feed.interrupt()

    def end(self) -> None:
        self._process.kill()
        with suppress(BrokenPipeError), self._process:
            pass


def _after(seconds: float, action: Callable[[Any], None], argument: Any) -> threading.Timer:
    timer = threading.Timer(seconds, action, [argument])
    timer.daemon = True
    timer.start()
    return timer


def _environment_without_secrets() -> dict[str, str]:
    kept = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
    return kept | {
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "TZ": "UTC",
        # Allocators and thread pools that reserve memory ahead would use up the limit before any query ran.
        "ARROW_DEFAULT_MEMORY_POOL": "system",
        "MALLOC_ARENA_MAX": "2",
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }
