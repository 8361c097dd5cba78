"""Imports Seamline once, and forks a command, worker or SQL process for each request. See processes.py."""

import atexit
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import warnings
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import seamline
from seamline.cli.startup import quick_start
from seamline.common import workers
from seamline.store import open_store
from seamline.store.sandbox import feed, guard
from tests.support.processes import Forked
from tests.support.quick_stores import quick_stores

# These need an extra, or run when they are imported.
NOT_PRELOADED = ("seamline.__main__", "seamline.pytest_plugin", "seamline.server.postgres", "seamline.store.cluster")
LIBRARIES = (
    "anyio._backends._asyncio",
    "httpcore",
    "encodings.idna",
    "grpc._server",
    "seamline_collector.grpc_server",
    "uvicorn.lifespan.off",
    "uvicorn.loops.asyncio",
    "uvicorn.protocols.http.httptools_impl",
)
# What each server would find out at its first query.
EMBEDDED_VIEWS = {}


def prepare():
    """Do what every command would repeat. None of it may leave a thread running, for a fork has no copy of one."""
    import duckdb
    from fastapi.openapi.utils import get_openapi

    from seamline.analysis.pipeline import analyze
    from seamline.cli.app import root_command
    from seamline.server.web.app import routes
    from seamline.server.web.presenting.environment import environment
    from seamline.settings import load_settings
    from tests.support.recordings import recordings
    from tests.support.stories import rules_of, scored_story
    from tests.support.traffic import refund_story

    # Importing DuckDB starts threads for its default connection.
    duckdb.default_connection().close()
    for name in (*LIBRARIES, *(module.name for module in walk_packages(seamline.__path__, "seamline."))):
        if not name.startswith(NOT_PRELOADED):
            import_module(name)
    for name, command in root_command().commands.items():
        command.make_context(name, [], resilient_parsing=True)
    load_settings(environ={})
    get_openapi(title="Seamline", version="0", routes=routes())
    scored_story(refund_story(broken=True))
    for recorded in recordings("*/clean"):
        analyze(recorded.batch(), rules_of())
    with tempfile.TemporaryDirectory() as folder, open_store(Path(folder)) as store, store.sql_source() as source:
        EMBEDDED_VIEWS.update({name: feed.describe(source, name) for name in source.views})
    for name in environment().list_templates(extensions=["html"]):
        environment().get_template(name)


def fork_on_request(requests):
    """Returns only in a new process, with its request, its three streams and a socket for requests of its own."""
    # For each child, where to report its id and then its exit code.
    reports = {}
    endings, waker = socket.socketpair()
    waker.setblocking(False)
    signal.set_wakeup_fd(waker.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while True:
        if endings in select.select([requests, endings], [], [])[0]:
            endings.recv(4096)
            while reports and (ended := os.waitpid(-1, os.WNOHANG))[0]:
                with reports.pop(ended[0]) as report, suppress(ConnectionError):
                    report.send(b"%d" % os.waitstatus_to_exitcode(ended[1]))
            continue
        message, descriptors, _, _ = socket.recv_fds(requests, 1 << 20, 5)
        if not message:
            os._exit(0)
        report = socket.socket(fileno=descriptors.pop())
        if (pid := os.fork()) == 0:
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for ours in (requests, endings, waker, report, *reports.values()):
                ours.close()
            return json.loads(message), descriptors
        reports[pid] = report
        with suppress(ConnectionError):
            report.send(b"%d" % pid)
        for descriptor in descriptors:
            os.close(descriptor)


class Subprocess:
    """Takes the place of that module where Seamline starts its workers and SQL processes, to fork those too."""

    PIPE, DEVNULL = subprocess.PIPE, subprocess.DEVNULL

    def __init__(self, launcher):
        self._launcher = launcher

    def Popen(self, command, *, stdin, stdout, stderr, start_new_session, env=os.environ):
        theirs, ours = [], {}
        with ExitStack() as opened:
            for number, stream in enumerate((stdin, stdout, stderr)):
                if stream == self.PIPE:
                    reading, writing = (os.fdopen(*end) for end in zip(os.pipe(), ("rb", "wb"), strict=True))
                    stream, ours[number] = (writing, reading) if number else (reading, writing)
                    opened.enter_context(stream)
                elif stream == self.DEVNULL:
                    stream = opened.enter_context(Path(os.devnull).open("r+b"))
                theirs.append(number if stream is None else stream if isinstance(stream, int) else stream.fileno())
            process = Forked(self._launcher, command[command.index("-m") + 1 :], theirs, env)
        process.stdin, process.stdout = ours.get(0), ours.get(1)
        return process


def become(request, descriptors):
    *streams, launcher = descriptors
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    tempfile.tempdir = None
    guard.subprocess = workers.subprocess = Subprocess(socket.socket(fileno=launcher))
    if not any(name.startswith("SEAMLINE_CLUSTER") for name in os.environ):
        feed.describe = lambda _, name: EMBEDDED_VIEWS[name]
    exec(request["prelude"], {})
    sys.argv = request["arguments"]
    run_and_exit(sys.argv[0])


def run_and_exit(module):
    """As `python -m` would, except that it frees no objects at the end, which takes longer than most commands."""
    warnings.filterwarnings("ignore", ".* found in sys.modules", RuntimeWarning)
    code = 0
    try:
        runpy.run_module(module, run_name="__main__")
    except SystemExit as ending:
        code = ending.code or 0
    threading._shutdown()
    atexit._run_exitfuncs()
    os._exit(code)


if __name__ == "__main__":
    with quick_stores():
        with quick_start():
            prepare()
        become(*fork_on_request(socket.socket(fileno=int(sys.argv[1]))))
