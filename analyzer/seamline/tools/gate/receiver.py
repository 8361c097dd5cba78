"""A private OTLP receiver that keeps what one test run sends, in memory."""

import os
import socket
import threading
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Self

import uvicorn

from seamline.tools.gate.one_port import HOST, SharedPort
from seamline_collector.grpc_server import GrpcServer
from seamline_collector.http_app import OtlpApp
from seamline_collector.intake import Intake
from seamline_collector.records import Batch

_STOP_SECONDS = 10
_SIGNALS = ("", "TRACES_", "LOGS_")
# Settings that would send a test's spans elsewhere, or hold some of them back.
_OVERRIDDEN = {
    "OTEL_SDK_DISABLED",
    "OTEL_TRACES_SAMPLER_ARG",
    *(
        f"OTEL_EXPORTER_OTLP_{signal}{setting}"
        for signal in _SIGNALS
        for setting in ("ENDPOINT", "HEADERS", "INSECURE", "CERTIFICATE", "CLIENT_KEY", "CLIENT_CERTIFICATE")
    ),
}


class PrivateReceiver:
    """Listens on loopback while it is entered, at one address for gRPC and HTTP exporters alike."""

    def __init__(self) -> None:
        self._records = Batch()
        self._lock = threading.Lock()
        self._intake = Intake(self._keep)

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            grpc = GrpcServer(self._intake, HOST, 0)
            grpc.start()
            stack.callback(grpc.stop, 0)
            port = SharedPort(grpc_port=grpc.port, http_port=self._serve_http(stack))
            stack.callback(port.close)
            stack.callback(self._intake.drain, _STOP_SECONDS)
            self.url, self._running = port.url, stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def records(self) -> Batch:
        with self._lock:
            return Batch(list(self._records.spans), list(self._records.logs))

    def problem(self) -> str | None:
        """Why the last request or span that was turned away was, if any was."""
        return self._intake.counters.snapshot().last_problem

    def lost_spans(self) -> bool:
        """Spans were turned away for good, or a request of logs, which may hold their messages."""
        counts = self._intake.counters.snapshot()
        rejected_spans = any(signal == "traces" for signal, _ in counts.rejected)
        return rejected_spans or "traces" in counts.discarded or "logs" in counts.discarded

    def environment(self, base: Mapping[str, str] = os.environ) -> dict[str, str]:
        """`base`, changed so that a process's OpenTelemetry SDK sends every span here."""
        changed = {name: value for name, value in base.items() if name not in _OVERRIDDEN}
        changed |= {"OTEL_EXPORTER_OTLP_ENDPOINT": self.url, "OTEL_TRACES_SAMPLER": "always_on"}
        # An application that reads a signal's own endpoint must still find one, in the form that it expects.
        for signal in ("traces", "logs"):
            if old := base.get(name := f"OTEL_EXPORTER_OTLP_{signal.upper()}_ENDPOINT"):
                changed[name] = f"{self.url}/v1/{signal}" if f"/v1/{signal}" in old else self.url
        if "otlp" not in base.get("OTEL_TRACES_EXPORTER", "otlp"):
            changed["OTEL_TRACES_EXPORTER"] = "otlp"
        direct = base.get("no_proxy") or base.get("NO_PROXY")
        changed["no_proxy"] = changed["NO_PROXY"] = "*" if direct == "*" else ",".join(filter(None, [direct, HOST]))
        return changed

    def _keep(self, batch: Batch) -> None:
        with self._lock:
            self._records.spans += batch.spans
            self._records.logs += batch.logs

    def _serve_http(self, stack: ExitStack) -> int:
        # The socket listens before the server runs, so an early request waits and is not refused.
        listener = stack.enter_context(socket.create_server((HOST, 0)))
        port: int = listener.getsockname()[1]
        config = uvicorn.Config(
            OtlpApp(self._intake), lifespan="off", ws="none", log_config=None, access_log=False, loop="asyncio"
        )
        config.timeout_graceful_shutdown = 1
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=[[listener]], name="seamline-http", daemon=True)
        thread.start()
        stack.callback(thread.join, _STOP_SECONDS)
        stack.callback(setattr, server, "should_exit", True)
        return port
