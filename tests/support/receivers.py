"""Stand-ins for the places that Seamline posts to, and real Prometheus programs, all on loopback."""

import json
import re
import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from tests.support.needs import needs
from tests.support.server import wait_for


@dataclass
class Request:
    path: str
    headers: dict
    body: bytes
    status: int

    @property
    def json(self):
        return json.loads(self.body)


class Receiver(ThreadingHTTPServer):
    """Answers each POST with `status` and `headers`. While `open` is clear, it answers nothing."""

    def __init__(self, status):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.status, self.headers, self.requests = status, {}, []
        self.open = threading.Event()
        self.open.set()

    @property
    def accepted(self):
        return [request.json for request in self.requests if request.status < 300]

    def handle_error(self, *_):
        """A sender that has hung up is no news."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, status = self.rfile.read(int(self.headers["Content-Length"])), self.server.status
        self.server.requests.append(Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body, status))
        self.server.open.wait()
        self.send_response(status)
        for name, value in {"Content-Length": "0", **self.server.headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def receiver(status=200):
    with Receiver(status) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.open.set()
            server.shutdown()


@contextmanager
def refusing_url():
    """An address whose port is ours, and closed."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    needs(found, names[0])
    return found


@contextmanager
def _running(folder, command):
    log = folder / "log"
    with log.open("w") as output:
        process = subprocess.Popen([*command, "--web.listen-address=127.0.0.1:0"], stdout=output, stderr=output)
    try:

        def address():
            assert process.poll() is None, log.read_text()
            return re.search(r"127\.0\.0\.1:[1-9]\d*", log.read_text().partition("Listening on")[2])

        with httpx.Client(base_url=f"http://{wait_for(address, command[0])[0]}", trust_env=False, timeout=30) as http:

            def ready():
                assert process.poll() is None, log.read_text()
                try:
                    return http.get("/-/ready").is_success
                except httpx.TransportError:
                    return False

            wait_for(ready, command[0])
            yield http
    finally:
        process.kill()
        process.wait()


def _configured(folder, config):
    folder.mkdir()
    (folder / "config.yml").write_text(json.dumps(config))
    return f"--config.file={folder / 'config.yml'}"


def alertmanager(folder, notify):
    """A client for a real Alertmanager that passes every alert on to the webhook `notify`."""
    command = program("prometheus-alertmanager", "alertmanager")
    config = {
        "route": {"receiver": "on-call", "group_by": ["..."], "group_wait": "0s", "group_interval": "1s"},
        "receivers": [{"name": "on-call", "webhook_configs": [{"url": notify, "send_resolved": True}]}],
    }
    flags = [_configured(folder, config), f"--storage.path={folder / 'data'}", "--cluster.listen-address="]
    return _running(folder, [command, *flags])


def prometheus(folder, target, token):
    """A client for a real Prometheus that scrapes `target` every second."""
    command = program("prometheus")
    job = {"job_name": "seamline", "authorization": {"credentials": token}, "static_configs": [{"targets": [target]}]}
    config = {"global": {"scrape_interval": "1s"}, "scrape_configs": [job]}
    return _running(folder, [command, _configured(folder, config), f"--storage.tsdb.path={folder / 'data'}"])
