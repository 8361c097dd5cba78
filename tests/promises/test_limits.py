"""Past a limit comes a refusal, and the server carries on."""

import gzip
import json
import resource

import pytest

from seamline.tools.cases import story_batch
from seamline_collector.encoding import encode_traces
from seamline_collector.records import Span
from tests.collector.harness import Client
from tests.support.load import Export, Exporter, peak_bytes
from tests.support.needs import needs
from tests.support.server import serve, wait_for
from tests.support.traffic import refund_story

MIB = 1 << 20
MEMORY_CAP = 10**9
# With backtracking, each of these takes longer than the universe has existed to fail on `TRAP`.
RUNAWAY, WILDCARDS = "(a+)+b", "*a" * 20 + "*b"
TRAP = "a" * 200
RULES = {
    "contracts": [
        {"name": "regex", "sender": f"/{RUNAWAY}/", "receiver": "*"},
        {"name": "wildcards", "sender": "*", "receiver": WILDCARDS},
        {
            "name": "steps",
            "sender": TRAP,
            "receiver": "*",
            "forbid": [{"tool": f"/{RUNAWAY}/"}, {"tool": WILDCARDS}],
            "must_cross": [{"tool": WILDCARDS}],
            "outcome": {"tool": "*", "matches": RUNAWAY},
        },
    ],
    "workflows": [{"name": "w", "when": {"agent": TRAP}, "subgoals": [{"name": "g", "tool": "*", "matches": RUNAWAY}]}],
    "dialects": [
        {
            "name": "mine",
            "convention": True,
            "detect": {"$name": {"pattern": RUNAWAY}},
            "scopes": [WILDCARDS],
            "conversation": {"from": "$name", "pattern": RUNAWAY},
            "marks": [{"when": {"$name": {"pattern": RUNAWAY}}, "is": "hint"}],
            "text": {"boilerplate": [RUNAWAY], "instructions": [RUNAWAY], "relayed": [RUNAWAY]},
        }
    ],
    "vocabularies": [{"name": "mine", "language": "en", "patterns": {"bans": [RUNAWAY], "failures": [RUNAWAY]}}],
    "alerts": [
        {"name": "none", "route": {"sender": WILDCARDS}, "rate": {"of": "vetoed", "above": 0, "min_count": 1}},
        {"name": "sql", "sql": f"SELECT sender FROM handoffs WHERE regexp_matches(sender, '{RUNAWAY}|^a+$')"},
    ],
}


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    needs(hasattr(resource, "prlimit"), "Linux, to limit and read the memory of a process")
    folder = tmp_path_factory.mktemp("limits")
    with serve(folder, fresh=True) as server:
        yield server


@pytest.fixture
def server(capped):
    yield capped
    assert peak_bytes(capped.process.pid) < MEMORY_CAP
    assert capped.http.get("/healthz").status_code == 200
    assert "ERROR" not in capped.log


def client_of(server):
    return Client(int(server.grpc.rpartition(":")[2]), server.http.base_url.port)


def story(seed):
    return story_batch(refund_story(broken=True), seed=seed).spans


def children(parent, how_many, **changes):
    rest = parent.span_id, "step", parent.start_ns, parent.end_ns
    return [Span(parent.trace_id, f"{number + 1:016x}", *rest, **changes) for number in range(how_many)]


def settled_run(server, spans):
    query = f"SELECT spans, handoffs, warnings FROM runs WHERE settled AND id = '{spans[0].trace_id}'"
    return wait_for(lambda: server.sql(query), "the run to settle")[0]


def test_bombs_are_refused_under_a_cap_on_memory(server):
    client, pid = client_of(server), server.process.pid
    # Address space that threads reserve counts too, so the cap is set above what is reserved now.
    reserved = peak_bytes(pid, "VmData")
    before = resource.prlimit(pid, resource.RLIMIT_DATA)
    resource.prlimit(pid, resource.RLIMIT_DATA, (reserved + 400 * MIB, before[1]))
    try:
        assert client.post(gzip.compress(bytes(8 * MIB)) * 512, content_encoding="gzip").status_code == 413
        assert client.send("grpc", bytes(65 * MIB), gzipped=True).outcome == "too large"
        # One megabyte, and ten gigabytes once each span has its own copy.
        for shared in ({"resource": {"note": "x" * MIB}}, {"scope": "x" * MIB}):
            refusal = client.post(encode_traces(children(story("shared")[0], 10_000, **shared)))
            assert (refusal.status_code, b"once for each record" in refusal.content) == (413, True)
    finally:
        resource.prlimit(pid, resource.RLIMIT_DATA, before)


def test_a_value_nested_too_deeply_is_cut_and_noted(server):
    spans = story("deep")
    spans[0].attributes["deep"] = json.loads("[" * 70 + "]" * 70)
    assert client_of(server).send("http", encode_traces(spans)).outcome == "ok"
    run = settled_run(server, spans)
    assert (run["handoffs"], "nested" in run["warnings"][0]) == (1, True)


def test_a_run_takes_100000_spans_and_tells_the_sender_of_any_more(server):
    spans = story("large")
    *filling, extra = children(spans[0], 100_000 - len(spans) + 1)
    with Exporter(server, "grpc") as exporter:
        # The story comes last, so that no part of it settles by itself.
        for part in (filling[:50_000], filling[50_000:] + spans):
            wait_for(lambda: exporter.send(Export("traces", encode_traces(part))) == "stored")  # noqa: B023
    assert settled_run(server, spans) == {"spans": 100_000, "handoffs": 1, "warnings": []}
    answer = wait_for(lambda: (sent := client_of(server).post(encode_traces([extra]))).is_success and sent)
    assert b"limit of 100,000 spans" in answer.content
    assert server.http.get(f"/runs/{spans[0].trace_id}").status_code == 200


def test_no_kind_of_rule_has_a_pattern_that_runs_away(tmp_path):
    (tmp_path / "rules.yaml").write_text(json.dumps(RULES))
    call = {"tool": TRAP, "args": {TRAP: TRAP}, "result": TRAP}
    batch = story_batch([{"agent": TRAP, "user": f"Never {TRAP}. {TRAP}"}, call, {"transfer": "c" + TRAP}, call])
    for span in batch.spans:
        span.scope = TRAP
    env = {"SEAMLINE_MASK_PATTERNS": RUNAWAY, "SEAMLINE_ALERT_INTERVAL": 0.2}
    with serve(tmp_path, "--rules", tmp_path / "rules.yaml", env=env) as server:
        server.send(batch)
        assert [verdict["contract"] for verdict in server.wait_until_settled(handoffs=1)] == ["steps"]
        assert server.sql("SELECT stuck_at, warnings FROM runs") == [{"stuck_at": "g", "warnings": []}]
        assert wait_for(lambda: server.sql("SELECT rule FROM alerts"), "an alert") == [{"rule": "sql"}]
