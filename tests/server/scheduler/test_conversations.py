"""A conversation's stored runs get the verdicts that `analyze` gives, and quote each other only while they may."""

import json

import pytest

from seamline.analysis.pipeline import analyze
from seamline.grading.grader.service import Grader
from seamline.server.scheduler import analyst
from seamline.server.scheduler.loop import Scheduler
from seamline.settings import Settings
from seamline.store import conversations
from seamline.store.interface import Retention
from seamline.store.work import ClaimLost, Outcome
from tests.support.chats import RULE, chat, small_talk, summarised, together, window
from tests.support.models import FakeModel
from tests.support.server import run_cli, serve
from tests.support.stored import DAY, SECOND, T0
from tests.support.stories import rules_of

SAID = [f"We are in the middle of the audit\0. {RULE}", *small_talk(4)]
LOST = [RULE.rstrip(".")]


@pytest.fixture
def scorer(store):
    return Scheduler(store, rules_of)


def send(store, scorer, *batches, now_ns=T0, origin="import"):
    for number, batch in enumerate(batches):
        store.add(batch, now_ns + number, origin)
        scorer.catch_up(now_ns + number)


def stored_runs(store):
    return [store.run(row["id"]) for row in store.query("SELECT id FROM runs ORDER BY started_at, id")]


def quotations(store):
    """What the one verdict, which stays broken, still quotes of the rule."""
    (row,) = store.query("SELECT id, defects FROM handoffs")
    assert row["defects"] == ["context_dropped"]
    verdict = store.verdict(row["id"])
    return [text for text in (*verdict.lost, *(item.text for item in verdict.context)) if LOST[0] in text]


@pytest.mark.parametrize("order", [(0, 1, 2, 3, 4, 5), (5, 2, 4, 0, 3, 1)])
def test_the_order_of_arrival_does_not_matter(store, scorer, order):
    chats = [
        chat(SAID, window(2), id="default"),
        chat(small_talk(5, "row"), window(2), id="default", seed="2", start=20),
        chat(SAID, summarised(1), id="summarised", seed="3"),
        chat(SAID, window(1), held="marked", id="held", seed="4"),
    ]
    turns = [together(each) for each in zip(*chats, strict=True)]
    send(store, scorer, *(turns[at] for at in order))
    scorer.catch_up(T0 + DAY)
    expected = analyze(together(turns), rules_of())
    assert sorted(verdict.lost for run in expected for verdict in run.handoffs) == [[], LOST, LOST, LOST]
    assert stored_runs(store) == expected
    scorer.rescore(0, T0 + DAY, 100)
    assert stored_runs(store) == expected


def test_a_late_turn_amends_a_verdict_that_was_final_before_it_settles(store, scorer):
    first, *others = chat(SAID, window(2))
    send(store, scorer, together(others), origin="live")
    assert store.query("SELECT lost, settled FROM handoffs") == [{"lost": [], "settled": False}]
    send(store, scorer, first, now_ns=T0 + 5 * SECOND, origin="live")
    scorer.catch_up(T0 + 60 * SECOND)
    assert store.query("SELECT lost, settled, origin FROM handoffs") == [
        {"lost": LOST, "settled": True, "origin": "live"}
    ]


def test_a_late_turn_can_also_clear_a_doubt(store, scorer):
    first, last = chat(small_talk(1), window(1), held="unmarked")
    between = chat(small_talk(1, "a much longer row " * 20), window(1), held="unmarked", seed="2", start=-30)[1]
    send(store, scorer, first, last)
    before = store.run(last.spans[0].trace_id)
    send(store, scorer, between, now_ns=T0 + 5)
    assert stored_runs(store) == analyze(together([first, between, last]), rules_of())
    assert store.run(before.id) != before


def test_a_late_turn_ends_the_claim_of_a_scorer_that_has_looked_back_already(store, scorer):
    first, *others = chat(SAID, window(2))
    send(store, scorer, together(others))
    store.work.requeue_traces([others[-1].spans[0].trace_id])
    claim = store.work.claim(T0)
    store.add(first, T0 + 1, "import")
    assert scorer.step(T0 + 1)
    with pytest.raises(ClaimLost):
        store.work.finish(claim, Outcome(), T0 + 1)
    store.work.release(claim)
    scorer.catch_up(T0 + 1)
    assert quotations(store)


def test_only_a_run_with_a_handoff_looks_back_and_no_run_is_read_twice(store, scorer, monkeypatch):
    read, looks = [], []
    records, around = store.packed_records, analyst.Analyst.look_back
    monkeypatch.setattr(store, "packed_records", lambda ids: read.extend(ids) or records(ids))
    monkeypatch.setattr(analyst.Analyst, "look_back", lambda *a: looks.append(len(a[2])) or around(*a))
    send(store, scorer, *chat(SAID, window(2)))
    assert (len(read), len(set(read)), looks) == (6, 6, [5])
    # A stranger under the same id, whose trace comes late, bears on none of them.
    send(store, scorer, chat(["Hello."], window(2), seed="late", start=-20)[0], now_ns=T0 + 10)
    assert len(read) == 7


def test_a_busy_id_is_read_in_portions_that_miss_nothing(store, scorer, monkeypatch):
    for name, value in {"MOST_EXCHANGES": 6, "_READ_AT_ONCE": 12, "_KEYS_AT_ONCE": 1}.items():
        monkeypatch.setattr(conversations, name, value)
    said = ([f"This is about the audit of site {n}. {RULE}", *small_talk(4, f"site {n} panel")] for n in range(5))
    chats = [chat(each, window(2), id=f"c-{n // 4}", seed=str(n), start=n * 600) for n, each in enumerate(said)]
    send(store, scorer, together(*(turns[1:] for turns in chats)), together(*(turns[:1] for turns in chats)))
    scorer.catch_up(T0 + DAY)
    assert store.query("SELECT lost FROM handoffs") == [{"lost": LOST}] * 5


def test_deleting_a_run_takes_its_words_out_of_later_verdicts_for_good(store, scorer):
    turns = chat(SAID, window(2))
    send(store, scorer, *turns)
    assert quotations(store)
    store.work.requeue_traces([turns[-1].spans[0].trace_id])
    claim = store.work.claim(T0 + DAY)
    store.delete_runs([turns[0].spans[0].trace_id])
    assert quotations(store) == []
    with pytest.raises(ClaimLost):
        store.work.finish(claim, Outcome(), T0 + DAY)
    store.work.release(claim)
    scorer.catch_up(T0 + DAY)
    assert LOST[0] not in str(stored_runs(store))


def test_a_quotation_expires_with_the_turn_that_it_quotes(store, scorer):
    first, *others = chat(SAID, window(2))
    send(store, scorer, first)
    send(store, scorer, together(others), now_ns=T0 + 10 * DAY)
    store.expire(T0 + 14 * DAY, Retention())
    assert quotations(store)
    store.expire(T0 + 14 * DAY + 1, Retention())
    assert quotations(store) == []
    scorer.rescore(0, T0 + 20 * DAY, 100)
    assert LOST[0] not in str(stored_runs(store))


def test_the_grader_is_sent_the_earlier_turns(store):
    scorer, model = Scheduler(store, rules_of, clock=lambda: T0 + DAY), FakeModel()
    grader = Grader(store, model, Settings(), rules_of, scorer.rescore_soon, lambda: T0 + DAY)
    scorer.adviser = grader.state
    send(store, scorer, *chat(small_talk(4), window(2)), origin="live")
    scorer.catch_up()
    while grader.step():
        scorer.catch_up()
    (question,) = model.asked
    assert [one["user"] for one in question.shown["conversation"] if "user" in one][:-1] == small_talk(4)
    assert store.query("SELECT source FROM checks WHERE check_id = 'constraints'") == [{"source": "model"}]


def test_a_server_finds_the_loss_and_shows_it(tmp_path):
    turns = chat([RULE, *small_talk(4)], window(2))
    with serve(tmp_path) as server:
        server.send(*turns)
        (handoff,) = server.wait_until_settled(handoffs=1)
        assert handoff["lost"] == LOST
        page = server.http.get(f"/handoffs/{handoff['id']}").text
        assert LOST[0] in page
        assert not any(f"/spans/{span.span_id}" in page for span in turns[0].spans)
        assert LOST[0] in server.http.get(f"/api/v1/briefs/{handoff['id']}").text
        server.http.put(f"/api/v1/labels/{handoff['id']}/constraints", json={"status": "fail"})
        assert json.loads(run_cli("calibrate", "--format", "json", "--data", server.data).stdout)["disagreements"] == []
