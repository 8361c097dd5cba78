import re
import shlex
import socket
import subprocess
from random import Random

from seamline.analysis.results.verdicts import DEFECTS
from seamline.cli import demo_report
from seamline.server.demo import traffic
from seamline.server.demo.running import port_if_free
from tests.support.server import run_cli

# Only what the alert needs. The `demo` fixture plays all of it.
SHORT_HISTORY = """
from dataclasses import replace
from seamline.server.demo import traffic
traffic.DEPLOYMENTS = replace(traffic.DEPLOYMENTS[0], runs={"rebooked": 80}), traffic.DEPLOYMENTS[1]
"""


def rows_of(demo, query):
    return demo.http.post("/api/v1/sql", json={"sql": query}).json()["rows"]


def test_it_prints_the_rates_with_the_query_that_gives_them(demo):
    assert demo_report.RATES in demo.printed
    rows = rows_of(demo, demo_report.RATES)
    # Runs keep coming, though never from the version that had this route.
    (claims,) = (row[4:9] for row in rows if row[2] == "claims")
    assert re.search(r"claims -> human +" + " +".join(map(str, claims)), demo.printed)
    assert all(f"{sender} -> {receiver}" in demo.printed for _, _, sender, receiver, *_ in rows)


def test_the_deploy_sets_off_the_default_alert_and_nothing_else_does(demo):
    assert rows_of(demo, "SELECT rule, state, sender, receiver FROM alerts") == [
        ["veto_spike", "firing", "front_desk", "rebooking"]
    ]
    assert "2.13.2 -> 2.14.0" in demo.printed
    deployed = "SELECT min(started_at) FROM handoffs WHERE (configuration ->> 'revision') = '2.14.0'"
    assert rows_of(demo, f"SELECT began_at >= ({deployed}) - INTERVAL 1 MILLISECOND FROM alerts") == [[True]]
    assert '"Do not book an overnight layover"' in demo.printed


def test_most_traffic_is_healthy_and_every_defect_and_standing_is_there(demo):
    ((rate, hours),) = rows_of(demo, "SELECT avg(broken::INT), count(DISTINCT hour) FROM handoffs")

    assert 0.02 < rate < 0.15
    assert hours >= 6
    assert {defect for (defect,) in rows_of(demo, "SELECT unnest(defects) FROM handoffs")} == set(DEFECTS)
    assert {word for (word,) in rows_of(demo, "SELECT standing FROM handoffs")} == {
        "broken",
        "unproven",
        "repair",
        "ready",
    }


def test_show_has_a_worker_that_was_stopped_beside_a_caller_that_reports_success(demo):
    ((handoff,), *_) = rows_of(demo, "SELECT id FROM handoffs WHERE defects = ['unfinished', 'false_claim']")
    url = re.search(r"--url (\S+)", demo.printed)[1]

    printed = run_cli("show", handoff, "--url", url).stdout

    assert re.search(
        r"ending: limit.*caller got +nothing.*caller then said +Your delivery has been moved", printed, re.S
    )


def test_the_funnel_and_the_reviews_have_data(demo):
    assert len(rows_of(demo, "SELECT DISTINCT workflow, stuck_at FROM runs WHERE workflow IS NOT NULL")) >= 6
    assert rows_of(demo, "SELECT count(*) FROM reviews") == [[20]]
    assert rows_of(demo, "SELECT count(*) FROM runs WHERE len(warnings) > 0") == [[0]]


def test_the_commands_that_it_suggests_work(demo):
    commands = [shlex.split(line) for line in demo.printed.splitlines() if "--url" in line]

    outputs = [subprocess.run(command, capture_output=True, text=True, check=True).stdout for command in commands]

    show, sql, doctor = outputs
    assert "Do not book an overnight layover" in show
    assert "seat_confirmed" in sql
    assert "include_content=True" in doctor


def test_once_exits_after_the_results():
    done = run_cli("demo", "--once", "--http-port", 0, "--grpc-port", 0, prelude=SHORT_HISTORY)

    assert (done.returncode, done.stderr) == (0, "")
    assert "Alert: " in done.stdout
    assert "Ctrl-C" not in done.stdout


def test_a_port_that_is_taken_gives_way_to_any_free_one():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert port_if_free("127.0.0.1", port) == 0
    assert port_if_free("127.0.0.1", port) == port


def test_later_runs_come_from_the_versions_that_are_deployed_now():
    random = Random(1)
    resources = (traffic.next_run(10**18, random).traces.resource_spans[0].resource for _ in range(100))

    versions = {
        pair.value.string_value for one in resources for pair in one.attributes if pair.key == "service.version"
    }

    assert "2.14.0" in versions
    assert "2.13.2" not in versions


def test_every_bundled_recording_is_sent():
    sent = {(deployment.story, name) for deployment in traffic.DEPLOYMENTS for name in deployment.runs}

    assert sent == {(file.parent.name, file.name.split(".")[0]) for file in traffic.RECORDINGS.glob("*/*")}
