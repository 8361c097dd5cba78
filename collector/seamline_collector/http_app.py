"""OTLP over HTTP, as a plain ASGI application. Only the reading of the body runs on the event loop."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from seamline_collector import answers
from seamline_collector.budget import Ticket
from seamline_collector.compression import COMPRESSIONS
from seamline_collector.decoding import Encoding
from seamline_collector.errors import RetryLater, UnsupportedMedia, WrongMethod, WrongPath
from seamline_collector.intake import Intake
from seamline_collector.records import Rejection, Signal

Scope = Mapping[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[MutableMapping[str, Any]], Awaitable[None]]

_SIGNALS: dict[str, Signal] = {"/v1/traces": "traces", "/v1/logs": "logs", "/v1/metrics": "metrics"}
_ENCODINGS: dict[bytes, Encoding] = {
    b"application/x-protobuf": "protobuf",
    b"application/protobuf": "protobuf",
    b"application/json": "json",
}
_MEDIA_TYPES: dict[Encoding, bytes] = {"protobuf": b"application/x-protobuf", "json": b"application/json"}
_COMPRESSION_ALIASES = {"x-gzip": "gzip", "zlib": "deflate"}
_ERROR_HEADERS = {
    401: [(b"www-authenticate", b"Bearer")],
    405: [(b"allow", b"POST")],
    503: [(b"retry-after", b"%d" % answers.RETRY_SECONDS)],
}


def is_otlp(scope: Scope) -> bool:
    """Whether a server that shares the port should pass this request on, be it only to be told the right path."""
    if scope["type"] != "http":
        return False
    path = _path(scope)
    return path.startswith("/v1/") or (not path and scope["method"] == "POST")


class OtlpApp:
    def __init__(self, intake: Intake) -> None:
        self._intake = intake
        # A thread for each request that can be admitted, so none queues and the server's own pool stays free.
        self._workers = ThreadPoolExecutor(intake.limits.in_flight_requests, thread_name_prefix="otlp-http")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        headers = dict(scope["headers"])
        encoding = _ENCODINGS.get(headers.get(b"content-type", b"").partition(b";")[0].strip().lower())
        signal = None
        try:
            signal = _signal(scope)
            if encoding is None:
                raise UnsupportedMedia("Content-Type must be application/x-protobuf or application/json")
            code, answer = 200, answers.success(signal, await self._export(signal, encoding, headers, receive))
        except Exception as error:
            code, answer = answers.failure(self._intake.refuse("http", error, signal))
        encoding = encoding or "json"
        body = answers.serialize(answer, encoding)
        sent_headers = [(b"content-type", _MEDIA_TYPES[encoding]), (b"content-length", b"%d" % len(body))]
        await send(
            {"type": "http.response.start", "status": code, "headers": sent_headers + _ERROR_HEADERS.get(code, [])}
        )
        await send({"type": "http.response.body", "body": body})

    async def _export(
        self, signal: Signal, encoding: Encoding, headers: dict[bytes, bytes], receive: Receive
    ) -> list[Rejection]:
        intake = self._intake
        ticket = intake.admit("http", headers.get(b"authorization", b""))
        chunks: list[bytes] = []
        try:
            compression = _compression(headers.get(b"content-encoding", b""))
            await self._read_body(ticket, headers.get(b"content-length", b""), receive, chunks)
            work = self._workers.submit(intake.export, ticket, signal, encoding, compression, chunks)
        except BaseException:
            chunks.clear()
            intake.budget.release(ticket)
            raise
        # The thread goes on if this task is cancelled, so the ticket is released when the thread is done.
        work.add_done_callback(lambda _: intake.budget.release(ticket))
        return await asyncio.wrap_future(work)

    async def _read_body(self, ticket: Ticket, declared: bytes, receive: Receive, chunks: list[bytes]) -> None:
        if declared.isdigit():
            self._reserve(ticket, int(declared))
        size = 0
        try:
            async with asyncio.timeout(self._intake.limits.body_seconds):
                while (message := await receive())["type"] == "http.request":
                    chunk = message.get("body", b"")
                    size += len(chunk)
                    if size > ticket.size:
                        self._reserve(ticket, size)
                    chunks.append(chunk)
                    if not message.get("more_body"):
                        return
        except TimeoutError:
            pass
        raise RetryLater("the body did not arrive in full, or not in time", reason="incomplete_body")

    def _reserve(self, ticket: Ticket, size: int) -> None:
        self._intake.limits.check_size(size)
        self._intake.budget.resize(ticket, size)


def _path(scope: Scope) -> str:
    """Without stray slashes, which are served in place: exporters count a redirect as delivered."""
    path: str = scope["path"].removeprefix(scope.get("root_path", ""))
    return "".join(f"/{part}" for part in path.split("/") if part)


def _signal(scope: Scope) -> Signal:
    if (signal := _SIGNALS.get(_path(scope))) is None:
        raise WrongPath(
            "send traces to /v1/traces and logs to /v1/logs; OTEL_EXPORTER_OTLP_ENDPOINT has the path added to it, "
            "and OTEL_EXPORTER_OTLP_TRACES_ENDPOINT must include it"
        )
    if scope["method"] != "POST":
        raise WrongMethod("OTLP is sent with POST")
    return signal


def _compression(header: bytes) -> str | None:
    name = header.decode("latin-1").strip().lower()
    if name in ("", "identity", "none"):
        return None
    name = _COMPRESSION_ALIASES.get(name, name)
    if name not in COMPRESSIONS:
        raise UnsupportedMedia(
            f"Content-Encoding {name[:40]!a} is not supported; use {', '.join(COMPRESSIONS)} or none"
        )
    return name
