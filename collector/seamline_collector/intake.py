"""The one path behind every transport: admit, decompress, decode, hand to the sink, and only then acknowledge."""

import hashlib
import hmac
import io
import logging
import threading
import time
from collections.abc import Callable, Sequence

import msgspec

from seamline_collector.budget import Budget, Limits, Ticket, overloaded
from seamline_collector.compression import decompress
from seamline_collector.counters import Counters
from seamline_collector.decoding import Encoding, decode_request
from seamline_collector.errors import Refusal, RetryLater, Unauthenticated
from seamline_collector.records import Batch, LogRecord, Rejection, Signal, Span

__all__ = ["Intake", "Limits", "Sink"]

# A sink returns once the batch is durable, with the records that it refuses for good, if any. It is called on several
# threads at once, never with an empty batch, and may be given the same records again. If it raises, the sender is told
# to retry; only the text of a `RetryLater` reaches the sender.
Sink = Callable[[Batch], Sequence[Rejection] | None]

_logger = logging.getLogger(__name__)
_SECONDS_BETWEEN_LOGS = 10
# A sender writes one; each costs time to open, even if it is empty.
_MAX_COMPRESSED_STREAMS = 10_000
# A request of many tiny values is charged for the memory that they take, not for its size on the wire.
_BYTES_PER_VALUE = 48
# After the sink has said `overloaded`, requests are refused unread. Decoding them would take the CPU that it needs.
_RESPITE_SECONDS = 0.5


class Intake:
    """A transport calls `admit` before it reads a body, then `export`, and last `budget.release`."""

    def __init__(self, sink: Sink, *, token: str | None = None, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self.budget = Budget(self.limits)
        self.counters = Counters()
        self._sink = sink
        self._token_digest = _digest(token.encode()) if token else None
        # Threads cannot decode in parallel. Taking turns bounds the memory used, and leaves the event loop its share.
        self._decoding = threading.Lock()
        self._next_log_at = 0.0
        self._respite_until = 0.0

    def admit(self, transport: str, authorization: bytes) -> Ticket:
        if self._token_digest is not None:
            scheme, _, token = authorization.strip().partition(b" ")
            if not hmac.compare_digest(_digest(token.strip()), self._token_digest) or scheme.lower() != b"bearer":
                raise Unauthenticated("the ingest token is missing or wrong; send it as 'Authorization: Bearer TOKEN'")
        self._keep_respite()
        return self.budget.take(transport)

    def export(
        self, ticket: Ticket, signal: Signal, encoding: Encoding, compression: str | None, chunks: list[bytes]
    ) -> list[Rejection]:
        """Block until the sink has the records. `chunks` is emptied, to free the body before that wait."""
        with self._decoding:
            # It may have begun while this request was read, or waited its turn.
            self._keep_respite()
            body = self._decompress(ticket, chunks, compression) if compression else b"".join(chunks)
            chunks.clear()
            size = len(body)
            self.budget.resize(ticket, size)
            decoded = decode_request(body, signal, encoding)
            del body
            repeated = _repeated_bytes(decoded.batch)
            self.limits.check_size(repeated, "counted once for each record, the request's resources and scopes are")
            self.budget.resize(ticket, max(size, decoded.values * _BYTES_PER_VALUE) + repeated)
        records = len(decoded.batch.spans) + len(decoded.batch.logs)
        refused_by_sink = self._hand_on(decoded.batch) if records else []
        rejections = decoded.rejections + refused_by_sink
        accepted = records - sum(rejection.count for rejection in refused_by_sink)
        self.counters.count_request(ticket.transport, signal, size, accepted, rejections)
        return rejections

    def refuse(self, transport: str, error: Exception, signal: Signal | None = None) -> Refusal:
        """Count a failed request and class it. What nobody has classed is retryable, or the sender would lose it."""
        if not isinstance(error, Refusal) and (now := time.monotonic()) >= self._next_log_at:
            self._next_log_at = now + _SECONDS_BETWEEN_LOGS
            _logger.error("A request could not be stored; its sender is told to retry", exc_info=error)
        # Its frames hold the body, in a cycle that would outlive the request's share of the budget.
        error.__traceback__ = error.__context__ = error.__cause__ = None
        if not isinstance(error, Refusal):
            error = RetryLater("the request could not be stored; see the server's log", reason="internal_error")
        self.counters.count_refusal(transport, error, signal)
        return error

    def drain(self, timeout: float) -> bool:
        """Tell new requests to retry, and wait for those under way. False if some were left at the timeout."""
        return self.budget.close(timeout)

    def _keep_respite(self) -> None:
        if time.monotonic() < self._respite_until:
            raise overloaded()

    def _hand_on(self, batch: Batch) -> list[Rejection]:
        try:
            return list(self._sink(batch) or ())
        except RetryLater as error:
            if error.reason == "overloaded":
                self._respite_until = time.monotonic() + _RESPITE_SECONDS
            raise

    def _decompress(self, ticket: Ticket, chunks: list[bytes], compression: str) -> bytes:
        sent = ticket.size
        with io.BytesIO() as body:
            for piece in decompress(chunks, compression, max_streams=_MAX_COMPRESSED_STREAMS):
                size = body.tell() + len(piece)
                self.limits.check_size(size)
                self.budget.resize(ticket, sent + size)
                body.write(piece)
            return body.getvalue()


def _repeated_bytes(batch: Batch) -> int:
    """A resource and a scope are sent once for many records, and a sink may well copy them for each."""
    total = sum(len(span.scope_version) for span in batch.spans)
    resource, size = None, 0
    records: list[Span | LogRecord] = [*batch.spans, *batch.logs]
    for record in records:
        if record.resource is not resource:
            resource, size = record.resource, len(msgspec.json.encode(record.resource))
        total += size + len(record.scope)
    return total


def _digest(token: bytes) -> bytes:
    # Digests are compared, so that the time taken says nothing of the token's length either.
    return hashlib.sha256(token).digest()
