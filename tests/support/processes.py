"""Starts `seamline` as a process in milliseconds, by forking one that has imported it and loaded its rules."""

import atexit
import json
import os
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from unittest.mock import patch

SEAMLINE = [sys.executable, "-m", "seamline"]
_SHARED = "SEAMLINE_TEST_LAUNCHER"


def start(arguments, *, stdout, stderr, stdin=None, env=None, cwd=None, prelude="", fresh=False, **popen_options):
    """The streams are open files, and `env` adds to ours. `prelude` is Python for it to run first, such as a fault.

    `fresh` starts a new interpreter, and so do its workers and SQL processes: for tests of imports, memory or exiting.
    """
    arguments, added = list(map(str, arguments)), {name: str(value) for name, value in (env or {}).items()}
    # Only a new interpreter reads the PYTHON variables, and only Linux is safe to fork with these libraries loaded.
    fresh = fresh or popen_options or any(name.startswith("PYTHON") for name in added) or sys.platform != "linux"
    with Path(os.devnull).open("rb") as nothing:
        streams = {"stdin": stdin or nothing, "stdout": stdout, "stderr": stderr}
        if fresh:
            command = (
                [sys.executable, "-c", f"{prelude}\nimport seamline.cli; seamline.cli.main()"] if prelude else SEAMLINE
            )
            return subprocess.Popen([*command, *arguments], env=os.environ | added, cwd=cwd, **streams, **popen_options)
        descriptors = [stream.fileno() for stream in streams.values()]
        return Forked(_launcher(), ["seamline", *arguments], descriptors, os.environ | added, cwd, prelude)


class Forked:
    """`python -m` with these arguments, and as much of subprocess.Popen as Seamline and the tests use."""

    stdin = stdout = None

    def __init__(self, launcher, arguments, descriptors, env, cwd=None, prelude=""):
        self.args, self.returncode = arguments, None
        request = {"arguments": arguments, "env": dict(env), "cwd": str(Path(cwd or "").absolute()), "prelude": prelude}
        self._reports, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            socket.send_fds(
                launcher, [json.dumps(request).encode()], [*descriptors, launcher.fileno(), theirs.fileno()]
            )
        self.pid = int(self._reports.recv(16))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for pipe in filter(None, (self.stdout, self.stdin)):
            pipe.close()
        self.wait()

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            return self.wait(0)
        return None

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._reports], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired(self.args, timeout)
            # Only peeked at, so that another thread that is waiting sees it too.
            self.returncode = int(self._reports.recv(16, socket.MSG_PEEK))
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@contextmanager
def shared_launcher():
    """Meanwhile the processes that this one starts, such as pytest's workers, use its launcher and load none."""

    def hand_out():
        with suppress(OSError):
            while True:
                with listener.accept()[0] as asker:
                    socket.send_fds(asker, [b"."], [launcher.fileno()])

    launcher = _launcher()
    with (
        TemporaryDirectory() as folder,
        socket.create_server(f"{folder}/launcher", family=socket.AF_UNIX) as listener,
        patch.dict(os.environ, {_SHARED: listener.getsockname()}),
    ):
        threading.Thread(target=hand_out, daemon=True).start()
        yield


@cache
def _launcher():
    """The socket to send requests to. The launcher ends when that closes."""
    if address := os.environ.get(_SHARED):
        with socket.socket(socket.AF_UNIX) as owner:
            owner.connect(address)
            return socket.socket(fileno=socket.recv_fds(owner, 1, 1)[1][0])
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    command = [sys.executable, "-m", "tests.support.launcher", str(theirs.fileno())]
    # Python sets up its streams for the kind of file that they are at the start.
    with theirs, TemporaryFile() as file:
        root = Path(__file__).parents[2]
        process = subprocess.Popen(command, cwd=root, stdin=file, stdout=file, pass_fds=[theirs.fileno()])
    atexit.register(process.wait)
    atexit.register(process.kill)
    return ours
