"""What holds for every page: links work, figures agree with what they lead to, and bad input is explained."""

import html
import re
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.server import serve
from tests.support.site import Site, links, words

ROUTE = {"service": "airline", "sender": "front_desk", "receiver": "rebooking"}
WINDOWED = ["/", "/agents", "/handoffs", "/runs", "/workflows", "/reviews", "/alerts"]


def kind_of(address):
    parts = urlsplit(address)
    query = parse_qs(parts.query)
    return re.sub("[0-9a-f]{16,}", "", parts.path), *sorted(query), *query.get("status", ()), *query.get("review", ())


def one_of_each_kind(addresses):
    return {kind_of(address): address for address in addresses}.values()


@pytest.fixture(scope="module")
def past():
    """The demo keeps sending, so counts are compared over a time that has ended."""
    until = datetime.now(UTC).replace(microsecond=0) - timedelta(minutes=2)
    return {"last": "7h", "until": until.isoformat()}


def test_every_kind_of_link_works_with_awkward_names_and_no_page_has_inline_code(awkward):
    (service,) = awkward.sql("SELECT service FROM handoffs WHERE service LIKE '=%'")
    pending = [link for path in WINDOWED for link in links(awkward.page(path, **service))]
    seen = set()
    while pending:
        address = pending.pop(0).partition("#")[0]
        if (kind := kind_of(address)) not in seen and len(kind) <= 6 and not address.startswith("/setup"):
            seen.add(kind)
            page = awkward.page(address)
            if not address.startswith("/api/"):
                assert not re.search(r"<style|<script(?! src)|<img src=x|<[^>]*\s(style|on\w+)=\"", page), address
                pending += links(page) if len(seen) < 40 else []
    assert {"/route", "/handoffs/", "/runs/", "/runs//spans/", "/sql"} <= {kind[0] for kind in seen}


@pytest.mark.parametrize("path", ["/", "/route", "/workflows", "/reviews"])
def test_a_count_leads_to_as_many_handoffs_or_runs(demo, past, path):
    page = demo.page(path, **past, **(ROUTE if path == "/route" else {}))
    found = re.findall(r'href="(/(?:handoffs|runs)\?[^"]*)">([\d,]+)[ <]', page)
    counts = {html.unescape(address): int(count.replace(",", "")) for address, count in found}
    assert len(counts) >= 5
    for address in one_of_each_kind(a for a in counts if "unsettled" not in a):
        assert demo.api(address[1:])["total"] == counts[address], address


@pytest.mark.parametrize("last", ["7h", "7d"])
def test_the_grid_agrees_with_the_lists_whether_or_not_hourly_views_are_used(demo, last):
    window = {"last": last, "until": datetime.now(UTC).strftime("%Y-%m-%dT%H:00")}
    window["until"] += ":01" * (last == "7h")
    cells = demo.api("overview", **window)["checks"]["rows"]
    cell = next(
        c for c in cells if (c["receiver"], c["environment"], c["check_id"]) == ("refunds", "production", "outcome")
    )
    route = {name: cell[name] for name in ("environment", "service", "sender", "receiver")}
    for status, column in {"pass": "passed", "fail": "failed", "unproven": "unproven"}.items():
        assert demo.api("handoffs", **window, **route, check="outcome", status=status)["total"] == cell[column]


def figures_in(value):
    if isinstance(value, dict):
        yield from [value] if value.keys() >= {"sql", "rows"} else []
        for inner in value.values():
            yield from figures_in(inner)


@pytest.mark.parametrize("path", ["overview", "route", "handoffs", "runs", "workflows", "reviews"])
def test_the_sql_of_a_figure_gives_its_rows_in_the_console(demo, past, path):
    # An alert's summary follows the runs that keep coming, so both sides are read again if one changed meanwhile.
    alerts = None
    while alerts != (alerts := demo.sql("FROM alerts")):
        figures = list(figures_in(demo.api(path, **past, **(ROUTE if path == "route" else {}))))
        answers = [demo.sql(figure["sql"])[: len(figure["rows"])] for figure in figures]
    assert any(figure["rows"] for figure in figures)
    for figure, rows in zip(figures, answers, strict=True):
        assert len(rows) == len(figure["rows"])
        for ours, theirs in zip(figure["rows"], rows, strict=True):
            assert ours == {k: pytest.approx(v) if isinstance(v, float) else v for k, v in theirs.items()}


def test_every_ready_made_question_has_an_answer_in_the_demo(demo):
    schema = demo.api("schema")
    assert {"handoffs", "checks", "runs", "spans"} <= {view["name"] for view in schema["views"]}
    assert [question["title"] for question in schema["questions"] if not demo.sql(question["sql"])] == []


def test_the_overview_marks_the_deploy_and_its_alert(demo):
    text = words(demo.page("/", service="airline").replace("</bdi>", ""))
    assert "Change in airline · production: new prompt for front_desk; revision: 2.13.2 → 2.14.0" in text
    assert "Firing on front_desk → to rebooking" in text
    assert "Firing" not in demo.page("/", service="support-desk")


def test_a_route_compares_its_configurations_and_shows_the_way_to_ready(demo):
    new, old = demo.api("route", **ROUTE)["configurations"]["versions"]
    assert (new["configuration"]["revision"], old["configuration"]["revision"]) == ("2.14.0", "2.13.2")
    assert new["broken"] / new["handoffs"] > 0.5 > old["broken"] / old["handoffs"]

    plain = {"service": "support-desk", "sender": "refunds", "receiver": "notifications"}
    way = demo.api("route", **plain)["way_to_ready"]
    assert way["score"] + len(way["vetoes"]) + way["more_needed"] == 7
    assert all(phrase in words(demo.page("/route", **plain)) for phrase in ("Lift the vetoes", "contracts:"))


def test_pages_of_a_list_miss_and_repeat_nothing_when_times_are_equal(awkward):
    ids, after = [], {}
    while after is not None:
        page = awkward.api("handoffs", service="crowd", **after)
        ids += [row["id"] for row in page["rows"]]
        after = {"after": page["next"]} if page["next"] else None
    assert len(ids) == len(set(ids)) == page["total"] > 200
    assert [row["id"] for row in awkward.sql(page["sql"])] == ids


def test_old_traces_are_shown_without_being_asked_for(awkward):
    assert "This is the day up to the latest one" in awkward.page("/")
    assert "No settled handoff fits these filters" in awkward.page("/", last="1h")


@pytest.mark.parametrize(
    ("address", "status", "message"),
    [
        ("/?last=soon", 200, "last: 'soon' is no length of time"),
        ("/?since=yesterday", 200, "since: 'yesterday' is no time"),
        ("/?since=2026-02-01&until=2026-01-01", 200, "since must be earlier than until"),
        ("/?since=0001-01-01", 200, "must be in the years"),
        ("/?sevrice=x", 400, "there is no filter called 'sevrice'"),
        ("/?page=0", 400, "page: Input should be greater"),
        ("/handoffs?standing=bad", 400, "'broken', 'unproven', 'repair' or 'ready'"),
        ("/handoffs?status=fail", 400, "add check"),
        ("/handoffs?after=x", 400, "after: give the"),
        ("/route?service=crowd", 400, "add sender and receiver"),
        ("/sql?q=SELECT+nothing", 400, "nothing"),
        ("/sql.csv?q=DELETE+FROM+handoffs", 400, "read-only"),
        ("/route?service=a&sender=b&receiver=c", 404, "no handoff from b to c in a is stored"),
        ("/handoffs/zz", 404, "no handoff has an id that starts with zz"),
        ("/runs/zz", 404, "no run has the id zz"),
        ("/nowhere", 404, "There is no page at this address."),
    ],
)
def test_bad_input_is_explained(awkward, address, status, message):
    assert message in words(awkward.page(address, status))


@pytest.mark.parametrize(
    "address",
    ["/?last=9999d", "/?since=1970-01-01&until=8999-01-01", "/?last=1m", "/?page=999", "/?service=%00%ff&last="],
)
def test_odd_but_valid_filters_give_a_page(awkward, address):
    assert "Overview" in awkward.page(address)


def test_every_page_of_an_empty_store_says_what_to_do_next(tmp_path):
    expected = {
        "/": "Waiting for spans",
        "/agents": "No settled handoff",
        "/handoffs": "start at set-up",
        "/runs": "No run fits",
        "/workflows": "No workflow is defined yet",
        "/reviews": "No handoff to a person",
        "/alerts": "All quiet",
        "/sql?q=FROM+handoffs": "0 rows",
    }
    with serve(tmp_path) as server:
        site = Site(server.url)
        assert [path for path, phrase in expected.items() if phrase not in words(site.page(path))] == []
        assert site.api("overview")["totals"]["rows"][0]["handoffs"] == 0
