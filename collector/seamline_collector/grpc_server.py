"""OTLP over gRPC."""

import errno
import os
import socket
import ssl
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import grpc

from seamline_collector import answers
from seamline_collector.budget import Ticket, overloaded
from seamline_collector.compression import detect_compression
from seamline_collector.errors import ListenError, Refusal, RetryLater
from seamline_collector.intake import Intake
from seamline_collector.records import Signal

_SERVICES: dict[Signal, str] = {
    "traces": "opentelemetry.proto.collector.trace.v1.TraceService",
    "logs": "opentelemetry.proto.collector.logs.v1.LogsService",
    "metrics": "opentelemetry.proto.collector.metrics.v1.MetricsService",
}
_STATUS_CODES = {code.value[0]: code for code in grpc.StatusCode}
# gRPC tells a message's size only once all of it is in memory, so only this many are read at a time.
_READERS = 2
_READER_WAIT_SECONDS = 2
# Threads beyond those for admitted requests, so that a refusal never waits behind a slow sink.
_REFUSING_THREADS = 4


@dataclass(frozen=True, slots=True)
class Tls:
    """PEM files: the certificate with its chain, and its unencrypted key."""

    certificate: Path
    key: Path


class GrpcServer:
    """Binds its port when it is made, or raises `ListenError`. Port 0 takes a free one, which `port` then names."""

    def __init__(self, intake: Intake, host: str, port: int, *, tls: Tls | None = None) -> None:
        self._intake = intake
        self._readers = threading.Semaphore(_READERS)
        credentials = _credentials(tls) if tls else None
        host = host.strip("[]")
        address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        _check_port(host, port, address)
        self._workers = ThreadPoolExecutor(
            intake.limits.in_flight_requests + _REFUSING_THREADS, thread_name_prefix="otlp-grpc"
        )
        # maximum_concurrent_rpcs is left unset: it answers RESOURCE_EXHAUSTED, on which senders discard.
        self._server = grpc.server(
            self._workers,
            handlers=[self._handler(signal) for signal in _SERVICES],
            options=[
                ("grpc.max_receive_message_length", min(intake.limits.request_bytes, 2**31 - 1)),
                # Otherwise a second server binds the same port without a word, and takes half of the traffic.
                ("grpc.so_reuseport", 0),
                # Intake decompresses, within the budget and the size limit.
                ("grpc.per_message_decompression", 0),
                # Otherwise the flow-control window grows, and gRPC buffers bodies that were never admitted.
                ("grpc.http2.bdp_probe", 0),
            ],
        )
        try:
            if credentials:
                self.port = self._server.add_secure_port(address, credentials)
            else:
                self.port = self._server.add_insecure_port(address)
        except RuntimeError:
            raise ListenError(f"cannot listen for gRPC on {address}") from None

    def start(self) -> None:
        self._server.start()

    def stop(self, grace: float = 10) -> None:
        """Close the port, and block until the calls under way are answered, or for `grace` seconds."""
        self._server.stop(grace).wait()
        self._workers.shutdown(wait=False)

    def _handler(self, signal: Signal) -> grpc.GenericRpcHandler:
        # On the wire a unary call is a stream of one message. As a stream, it reaches us before its body is read.
        export: grpc.RpcMethodHandler[bytes, bytes] = grpc.stream_unary_rpc_method_handler(
            partial(self._export, signal)
        )
        return grpc.method_handlers_generic_handler(_SERVICES[signal], {"Export": export})

    def _export(self, signal: Signal, messages: Iterator[bytes], context: grpc.ServicerContext) -> bytes:
        intake = self._intake
        try:
            authorization = dict(context.invocation_metadata()).get("authorization", "")
            ticket = intake.admit("grpc", str(authorization).encode(errors="replace"))
            try:
                chunks = self._read_body(ticket, messages, context)
                rejections = intake.export(ticket, signal, "protobuf", detect_compression(chunks[0]), chunks)
            finally:
                intake.budget.release(ticket)
            return answers.success(signal, rejections).SerializeToString()
        except Exception as error:
            _set_failure(context, intake.refuse("grpc", error, signal))
            return b""

    def _read_body(self, ticket: Ticket, messages: Iterator[bytes], context: grpc.ServicerContext) -> list[bytes]:
        if not self._readers.acquire(timeout=_READER_WAIT_SECONDS):
            raise overloaded()
        deadline = threading.Timer(self._intake.limits.body_seconds, context.cancel)
        try:
            deadline.start()
            chunks = [next(messages)]
            self._intake.budget.resize(ticket, len(chunks[0]))
            return chunks
        except (StopIteration, grpc.RpcError):
            # gRPC has answered an oversized message itself, and does not tell us that this was the cause.
            raise RetryLater(
                "a gRPC message was over the size limit, or did not arrive in full", reason="incomplete_body"
            ) from None
        finally:
            deadline.cancel()
            self._readers.release()


def _set_failure(context: grpc.ServicerContext, refusal: Refusal) -> None:
    _, status = answers.failure(refusal)
    trailers = [("grpc-status-details-bin", status.SerializeToString())]
    if isinstance(refusal, RetryLater):
        # Python's exporter looks for it only here.
        trailers.append(("google.rpc.retryinfo-bin", answers.RETRY_INFO.SerializeToString()))
    context.set_trailing_metadata(tuple(trailers))
    context.set_code(_STATUS_CODES[status.code])
    context.set_details(status.message)


def _check_port(host: str, port: int, address: str) -> None:
    """gRPC hides why a port cannot be had, and is content with some of a name's addresses. So try each first."""
    try:
        if not 0 <= port <= 65535:
            raise ListenError(f"cannot listen for gRPC on {address}: a port is a number from 0 to 65535")
        failures = []
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        for family, _, _, _, socket_address in found:
            try:
                socket.create_server(socket_address, family=family).close()
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    raise ListenError(f"cannot listen for gRPC on {address}: the port is in use") from None
                failures.append(error)
        if len(failures) == len(found):
            raise ListenError(f"cannot listen for gRPC on {address}: {os.strerror(failures[0].errno or 0).lower()}")
    except (socket.gaierror, UnicodeError):
        raise ListenError(f"cannot listen for gRPC on {address}: unknown host") from None


def _credentials(tls: Tls) -> grpc.ServerCredentials:
    try:
        key, certificate = tls.key.read_bytes(), tls.certificate.read_bytes()
        # gRPC would report a bad pair only as a failure to bind.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(tls.certificate, tls.key, password="")
    except ssl.SSLError:
        raise ListenError(
            f"{tls.certificate} and {tls.key} are not a PEM certificate and its unencrypted key"
        ) from None
    except OSError as error:
        raise ListenError(f"{error.filename}: {(error.strerror or 'cannot be read').lower()}") from None
    return grpc.ssl_server_credentials([(key, certificate)])
