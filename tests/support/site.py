"""Two servers to look at: the demo, and one that holds everything awkward."""

import html
import re
import signal
import time
from contextlib import contextmanager
from random import Random

import httpx

from seamline.analysis.rules import load_rules
from seamline.server.scheduler.loop import Scheduler
from seamline.store import open_store
from seamline.store.interface import DAY_NS, Retention
from seamline.tools.cases import story_batch
from tests.support.processes import start
from tests.support.server import PATIENCE, serve, wait_for

MARKUP = "<img src=x onerror=alert(1)>"
AGENT = f"""a'"$since&{MARKUP}"""
CONSTRAINT = "Never use <b>glue</b> on the parcel"
LONG_RUN_TOOLS = 2500

RULES = """
contracts:
  - {name: "<i>contract</i>", service: "*svc*", escalation_route: "<b>lead</b>"}
  - {name: haystack, service: haystack, must_cross: [{text: never ship on a Sunday}]}
workflows:
  - name: "<u>workflow</u>"
    when: {tool: "*peek*"}
    subgoals: [{name: "<s>looked</s>", tool: "*peek*"}, {name: done, tool: finish, after: ["<s>looked</s>"]}]
alerts:
  - {name: markup, sql: "SELECT DISTINCT environment, service, sender, receiver FROM handoffs WHERE sender LIKE '%<%'"}
"""


class Site:
    def __init__(self, url, printed=""):
        self.url, self.printed = url, printed
        self.http = httpx.Client(base_url=url, headers={"accept": "text/html"}, trust_env=False, timeout=PATIENCE)

    def page(self, path, status=200, **query):
        response = self.http.get(path, params=query or None)
        assert response.status_code == status, (path, response.text[-600:])
        return response.text

    def api(self, path, **query):
        response = self.http.get(f"/api/v1/{path}", params=query or None)
        assert response.status_code == 200, response.text
        return response.json()

    def sql(self, query):
        response = self.http.post("/api/v1/sql", json={"sql": query})
        assert response.status_code == 200, (query, response.text)
        return [dict(zip(response.json()["columns"], row, strict=True)) for row in response.json()["rows"]]

    def handoff(self, where):
        """The path of the latest handoff that passes the test."""
        rows = self.sql(f"SELECT id FROM handoffs WHERE settled AND {where} ORDER BY started_at DESC LIMIT 1")
        return f"/handoffs/{rows[0]['id']}"


def links(page, starting="/"):
    found = (html.unescape(address) for address in re.findall(r'<a\b[^>]* href="([^"]*)"', page))
    return list(dict.fromkeys(address for address in found if address.startswith(starting)))


def words(page):
    """What a reader sees, on one line."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


@contextmanager
def running_demo(folder):
    """Started away from the checkout by a user who has settings of their own, and stopped by Ctrl-C."""
    home, temporary, output = folder / "home", folder / "temporary", folder / "output"
    home.mkdir()
    temporary.mkdir()
    own = {"TMPDIR": temporary, "SEAMLINE_DATA": home / "data", "SEAMLINE_READ_TOKEN": "r" * 32}
    with output.open("w") as file:
        command = ["demo", "--http-port", 0, "--grpc-port", 0]
        process = start(command, cwd=home, env=own, stdout=file, stderr=file, fresh=True)
    try:
        wait_for(lambda: "Ctrl-C" in output.read_text() or process.poll() is not None, "the demo")
        printed = output.read_text()
        assert process.poll() is None, printed
        yield Site(re.search(r"Open (http://[\d.:]+)", printed)[1], printed)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 0
        assert [*home.iterdir(), *temporary.iterdir()] == []
    finally:
        process.kill()


@contextmanager
def awkward_site(folder):
    """A service for each awkward case. All of it happened long ago."""
    (folder / "rules").mkdir()
    (folder / "rules" / "rules.yaml").write_text(RULES)
    rules, now = load_rules(folder / "rules"), time.time_ns()
    with open_store(folder / "data") as store:
        scorer = Scheduler(store, lambda: rules)
        store.add(_story("expired", _dropping("sender", "Never pay in vouchers.")), now - 20 * DAY_NS)
        scorer.catch_up(now - 19 * DAY_NS)
        store.expire(now, Retention())
        for batch in _awkward_runs():
            store.add(batch, now - DAY_NS)
        scorer.catch_up(now)
    with serve(folder, "--rules", folder / "rules", env={"SEAMLINE_ALERT_INTERVAL": 0.5}) as server:
        wait_for(lambda: server.sql("SELECT 1 FROM alerts WHERE state = 'firing'"), "the alert")
    # This one stays up for the whole run, so it must not spend its idle time looking for work.
    with serve(folder, "--rules", folder / "rules", "--settle", 30, env={"SEAMLINE_ALERT_INTERVAL": 15}) as server:
        yield Site(server.url)


def _story(service, beats, seed="", **options):
    return story_batch(beats, seed=service + seed, resource={"service.name": service}, **options)


def _dropping(sender, said, receiver="receiver"):
    return [
        {"agent": sender, "instructions": "Be kind. <script>alert(2)</script> \u202eevil \x1b[31m", "model": MARKUP},
        {"user": f"Send my parcel. {said}"},
        {"tool": f"peek{MARKUP}", "args": {MARKUP: "=1+1"}, "result": {"note": MARKUP}},
        {"transfer": receiver, "given": [{"role": "system", "text": "Pack parcels."}, "Send my parcel."]},
    ]


def _awkward_runs():
    yield _story(f"=svc{MARKUP}", _dropping(AGENT, f"{CONSTRAINT}.", "</svg><b>receiver"))
    yield _story("silent", _dropping("sender", "Never pay in vouchers."), content=False)
    hay = "The depot has a long history of careful work. " * 11_500
    yield _story("haystack", [{"user": f"{hay}Never ship on a Sunday. {hay}"}, {"delegate": "packer", "task": "Pack."}])
    work = [{"tool": "count", "args": {"n": n}} for n in range(LONG_RUN_TOOLS)]
    yield _story("long", [{"user": "Count."}, *work[:2000], {"transfer": "closer"}, *work[2000:]], content=False)
    asked = {"id": "h1", "receiver": "human", "kind": "human", "required_evidence": [MARKUP]}
    visits = [("shown", "hasty"), ("shown", MARKUP), ("approved", "hasty"), ("opened", MARKUP), ("rejected", MARKUP)]
    reviews = [{"review": action, "id": "h1", "session": session, "item": MARKUP} for action, session in visits]
    yield _story("reviewed", [{"user": "Pay."}, {"declare": asked}, *reviews])
    yield from _crowd()


def _crowd():
    """Two hundred agents under one, with some shortcuts and some ways back."""
    random = Random(1)
    routes = [((number - 1) // 5, number) for number in range(1, 200)]
    routes += [(random.randrange(6, 40), random.randrange(200)) for _ in range(15)]
    for at, (sender, receiver) in enumerate(routes):
        beats = [{"agent": f"agent_{sender}"}, {"user": "Help."}, {"transfer": f"agent_{receiver}"}]
        yield _story("crowd", beats + [{"fail": "down"}] * (at % 23 == 0), seed=str(at))
