"""Counts of what arrived and what was turned away. Python's exporters ignore partial success, so we must show it."""

import threading
import time
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from seamline_collector.errors import Refusal, RetryLater
from seamline_collector.records import Rejection, Signal


@dataclass(slots=True)
class Counts:
    """Totals since the start. Every key comes from a fixed set, so each can be a metric's label."""

    # Requests answered with success, by transport and signal.
    requests: Counter[tuple[str, str]] = field(default_factory=Counter)
    # Requests turned away whole, by transport and reason.
    refused: Counter[tuple[str, str]] = field(default_factory=Counter)
    # Those of them that their senders will not try again, by signal, where that is known.
    discarded: Counter[str] = field(default_factory=Counter)
    # Records that the sink took, by signal.
    accepted: Counter[str] = field(default_factory=Counter)
    # Records left out of successful requests, by signal and reason.
    rejected: Counter[tuple[str, str]] = field(default_factory=Counter)
    # The size of successful requests after decompression.
    received_bytes: int = 0
    # When the sink last took a record, in seconds since the epoch.
    last_accepted_at: float | None = None
    # The message of the latest refusal or rejection, metrics aside.
    last_problem: str | None = None


class Counters:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._counts = Counts()

    def snapshot(self) -> Counts:
        with self._lock:
            return deepcopy(self._counts)

    def count_refusal(self, transport: str, refusal: Refusal, signal: Signal | None = None) -> None:
        with self._lock:
            self._counts.refused[transport, refusal.reason] += 1
            if signal and not isinstance(refusal, RetryLater):
                self._counts.discarded[signal] += 1
            if signal != "metrics":
                self._counts.last_problem = str(refusal)

    def count_request(
        self, transport: str, signal: Signal, size: int, accepted: int, rejections: Sequence[Rejection]
    ) -> None:
        with self._lock:
            counts = self._counts
            counts.requests[transport, signal] += 1
            counts.received_bytes += size
            if accepted > 0:
                counts.accepted[signal] += accepted
                counts.last_accepted_at = time.time()
            for rejection in rejections:
                counts.rejected[signal, rejection.reason] += rejection.count
                if signal != "metrics":
                    counts.last_problem = rejection.message
