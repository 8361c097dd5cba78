"""Runs `seamline serve` and the other commands as real processes."""

import json
import signal
import ssl
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

import httpx

from seamline.server.address import running_server
from tests.support.processes import SEAMLINE as SEAMLINE
from tests.support.processes import start

# The demo is ten seconds of work, and a busy machine can be twenty times slower. Nothing else comes near this.
PATIENCE = 300


def run_cli(*arguments, input="", **options):
    """Run a command to its end in a process of its own, as subprocess.run would. The options are those of `start`."""
    with TemporaryFile("w+") as stdin, TemporaryFile("w+") as stdout, TemporaryFile("w+") as stderr:
        stdin.write(input)
        stdin.seek(0)
        process = start(arguments, stdin=stdin, stdout=stdout, stderr=stderr, **options)
        try:
            code = process.wait(PATIENCE)
        finally:
            process.kill()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(arguments, code, stdout.read(), stderr.read())


def wait_for(condition, what="the condition"):
    """Poll until `condition()` is true, and return it."""
    started = asked = time.monotonic()
    while not (value := condition()):
        now = time.monotonic()
        assert now - started < PATIENCE, f"waited in vain for {what}"
        # Ever more seldom, and more so if asking is slow, as it takes the processor from what is waited for.
        time.sleep(min(0.03 + (now - started) / 4 + 2 * (now - asked), 0.5))
        asked = time.monotonic()
    return value


class RunningServer:
    """`http` carries no token. `send` uses the ingest token in `env`, and `sql` the data folder's own."""

    def __init__(self, folder, arguments, env, **options):
        self.data = Path(folder) / "data"
        self.env = {"SEAMLINE_SETTLE": "0.2", "SEAMLINE_WORKERS": "2"}
        self.env |= {name: str(value) for name, value in env.items()}
        self._log = Path(folder) / f"server-{time.monotonic_ns()}.log"
        self._log.parent.mkdir(parents=True, exist_ok=True)
        command = ["serve", "--data", self.data, "--http-port", 0, "--grpc-port", 0, *arguments]
        with self._log.open("w") as log:
            self.process = start(command, env=self.env, stdout=log, stderr=log, **options)
        self.http = httpx.Client(trust_env=False, verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))

    def wait_until_ready(self):
        def announced():
            assert self.process.poll() is None, f"the server exited:\n{self.log}"
            return "Seamline is ready" in self.log

        wait_for(announced, "the server to start")
        address = running_server(self.data)
        self.url, self.grpc = address.http_url, address.grpc_address
        self._local = {"authorization": f"Bearer {address.token}"}
        trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if address.certificate:
            trust.load_verify_locations(cadata=address.certificate)
        self.http = httpx.Client(base_url=self.url, verify=trust, trust_env=False, timeout=PATIENCE)

    @property
    def log(self):
        """Standard output and standard error so far."""
        return self._log.read_text()

    def send(self, *sources):
        """Post recordings, Batches, or OTLP JSON lines as bytes."""
        from seamline_collector.encoding import encode_json
        from seamline_collector.records import Batch

        headers = {"content-type": "application/json"}
        if token := self.env.get("SEAMLINE_INGEST_TOKEN"):
            headers["authorization"] = f"Bearer {token}"
        for source in sources:
            lines = encode_json(source) if isinstance(source, Batch) else getattr(source, "otlp", source)
            for line in filter(bytes.strip, lines.splitlines()):
                keys = json.loads(line).keys()
                signal_name = "logs" if "resourceLogs" in keys else "metrics" if "resourceMetrics" in keys else "traces"
                response = self.http.post(f"/v1/{signal_name}", content=line, headers=headers)
                assert response.status_code == 200, response.text

    def sql(self, query):
        response = self.http.post("/api/v1/sql", json={"sql": query}, headers=self._local)
        assert response.status_code == 200, response.text
        answer = response.json()
        return [dict(zip(answer["columns"], row, strict=True)) for row in answer["rows"]]

    def wait_until_settled(self, handoffs=0):
        """Wait until all that was sent is scored and settled, with at least `handoffs` verdicts. Returns them all.

        A trace whose root never arrived settles only after ten minutes, so it is waited for only if it has a verdict.
        """

        def settled():
            assert self.process.poll() is None, f"the server exited:\n{self.log}"
            backlog = self.http.get("/readyz", headers=self._local).json()["backlog"]
            if not backlog or backlog["unscored_records"]:
                return False
            (counts,) = self.sql("SELECT count(*) AS found, count(*) FILTER (NOT settled) AS unsettled FROM handoffs")
            return counts["found"] >= handoffs and not counts["unsettled"]

        wait_for(settled, f"{handoffs} or more settled verdicts")
        return self.sql("SELECT * FROM handoffs ORDER BY started_at, id")

    def stop(self, with_signal=signal.SIGTERM):
        """Returns the exit code."""
        self.http.close()
        self.process.send_signal(with_signal)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def kill(self):
        return self.stop(signal.SIGKILL)


@contextmanager
def serve(folder, *arguments, env=None, **options):
    """A ready server on free ports, with its data in `folder`/data. Use the same folder again for a restart.

    The options are those of `start`.
    """
    server = RunningServer(folder, arguments, env or {}, **options)
    try:
        server.wait_until_ready()
        yield server
    finally:
        server.stop()
