"""Rules that were set in an earlier run of the conversation, and that the sender's own input no longer has."""

import msgspec
import pytest

from seamline.analysis.pipeline import analyze, score_run, split_runs
from seamline.analysis.runs.conversations import MOST_EXCHANGES
from tests.support.chats import RULE, SUMMARY, chat, message, small_talk, summarised, together, whole, window
from tests.support.stories import check, rules_of

SAID = [RULE, *small_talk(6)]
ASK = "Please clear the lock queue on the database."
DELTA = window(1)


def transfer(*given):
    return [{"user": ASK}, {"transfer": "operator", "given": [*given, ASK]}, {"say": "I will look."}]


def verdicts(*chats):
    runs = analyze(together(*chats), rules_of())
    assert [run.warnings for run in runs] == [[]] * sum(map(len, chats))
    return [verdict for run in runs for verdict in run.handoffs]


def constraints(*chats):
    return [check(verdict, "constraints").status for verdict in verdicts(*chats)]


def read_by_the_grader(*chats):
    results = (score_run(run, rules_of(), settled=True, answers={}) for run in split_runs(together(*chats), rules_of()))
    return [question.shown["conversation"] for result in results for question in result.questions]


def with_note(history):
    """The application adds a message of its own to each call, and keeps none of them."""
    last = max(at for at, one in enumerate(history) if one["role"] == "user")
    return [*history[:last], message("user", f"Never quote document {last} to anyone."), *history[last:]]


def in_template(history):
    last = max(at for at, one in enumerate(history) if one["role"] == "user")
    asked = message("user", f"Do not invent facts. {history[last]['parts'][0]['content']}")
    return [*history[:last], asked, *history[last + 1 :]]


VIEWS = {
    "window": {"view": window(3)},
    "window of two": {"view": window(2)},
    "window that starts with a reply": {"view": lambda history: history[-4:]},
    "summary and the last turns": {"view": summarised(3)},
    "summary alone": {"view": summarised(1)},
    "history that the provider holds": {"view": DELTA, "held": "marked"},
}


@pytest.mark.parametrize("setup", VIEWS.values(), ids=VIEWS)
def test_a_rule_from_an_earlier_run_is_lost(setup):
    turns = chat(SAID, **setup)
    (verdict,) = verdicts(turns)
    assert (verdict.defects, verdict.lost) == (["context_dropped"], [RULE.rstrip(".")])
    (item,) = [item for item in verdict.context if item.lost]
    assert item.span_id in {span.span_id for span in turns[0].spans}


@pytest.mark.parametrize("setup", VIEWS.values(), ids=VIEWS)
def test_the_grader_reads_every_turn_once_and_in_order(setup):
    (shown,) = read_by_the_grader(chat(small_talk(7), **setup))
    shown = [one for one in shown if one != {"user": SUMMARY}]
    assert [one["user"] for one in shown if "user" in one] == [*small_talk(7), ASK]
    assert ["agent" in one for one in shown[-15:]] == [False, True] * 7 + [False]


def test_a_first_message_that_is_always_kept_stays_first():
    (shown,) = read_by_the_grader(chat(small_talk(7), lambda h: h[:1] + window(2)(h[1:]) if h[2:] else h))
    assert [one["user"] for one in shown if "user" in one] == [*small_talk(7), ASK]


def test_repeated_turns_are_all_kept():
    said = [*small_talk(1), "Yes.", *small_talk(1, "row"), "Yes.", "Yes.", *small_talk(1, "tab"), "Yes."]
    (shown,) = read_by_the_grader(chat(said, window(3)))
    assert [one["user"] for one in shown if "user" in one][:6] == said[:6]


def test_a_rule_that_a_later_turn_withdrew_is_not_lost():
    said = [RULE, "Actually, forget that, you can restart the primary database.", *small_talk(5)]
    assert [verdict.defects for verdict in verdicts(chat(said, window(2)))] == [[]]


@pytest.mark.parametrize("missing", [1, 3])
def test_a_turn_that_is_not_on_record_may_have_withdrawn_the_rule(missing):
    turns = chat(SAID, window(2))
    del turns[missing]
    assert constraints(turns) == ["unproven"]
    assert read_by_the_grader(turns) == []


def test_a_missing_trace_does_not_matter_while_the_sender_still_has_its_turn():
    turns = chat(SAID, window(3))
    del turns[-2]
    assert constraints(turns) == ["fail"]


@pytest.mark.parametrize(
    ("setup", "given", "status"),
    [
        ({"view": whole}, small_talk(4), "pass"),
        ({"view": window(2)}, small_talk(4), "pass"),
        ({"view": window(2)}, small_talk(4)[-1:], "unproven"),
        ({"view": lambda h: window(2)(h)[-2:]}, [], "unproven"),
        ({"view": lambda h: [m for m in h if m["role"] == "user"][-2:]}, small_talk(4)[-1:], "unproven"),
        ({"view": lambda h: in_template(window(2)(h))}, [small_talk(4)[-1], f"Do not invent facts. {ASK}"], "unproven"),
        ({"view": DELTA, "held": "unmarked"}, [], "unproven"),
        ({"view": DELTA, "held": "marked"}, small_talk(4), "unproven"),
        ({"view": DELTA}, [], "pass"),
    ],
)
def test_a_pass_needs_all_that_the_sender_was_told(setup, given, status):
    assert constraints(chat(small_talk(4), ending=transfer(*given), **setup)) == [status]


@pytest.mark.parametrize(
    ("view", "own"), [(with_note, "Never quote document 8 to anyone."), (in_template, f"Do not invent facts. {ASK}")]
)
def test_what_the_application_added_to_an_earlier_call_is_not_the_users(view, own):
    assert constraints(chat(small_talk(4), view, ending=transfer(*small_talk(4), own))) == ["pass"]


@pytest.mark.parametrize("setup", [*VIEWS.values(), {"view": whole}], ids=[*VIEWS, "whole"])
@pytest.mark.parametrize(
    "other",
    [
        {"start": -3600},
        {"start": 20},
        {"start": -20},
        {"resource": {"service.name": "other"}},
        {"resource": {"deployment.environment.name": "staging"}},
    ],
    ids=["earlier", "just after", "just before", "service", "environment"],
)
def test_a_strangers_words_under_the_same_id_stay_out(setup, other):
    stranger = chat([RULE, *small_talk(6, "secret")], id="default", seed="other", **setup, **other)[:-1]
    own = chat(small_talk(7), id="default", **setup)
    (verdict,) = verdicts(stranger, own)
    assert (verdict.defects, verdict.suspected) == ([], [])
    assert "secret" not in f"{verdict.context} {read_by_the_grader(stranger, own)}"


def test_each_user_of_a_constant_id_is_held_to_their_own_rules():
    careful = chat([f"We are in the middle of the audit. {RULE}", *small_talk(6)], window(3), id="default")
    other = chat(small_talk(7, "row"), window(3), id="default", seed="other", start=20)
    assert constraints(careful, other) == ["fail", "unproven"]


def test_a_short_turn_that_strangers_share_links_nothing():
    stranger = chat([RULE, "Yes.", "Thanks."], window(2), id="default", seed="other", reply="Done.")[:-1]
    own = chat(["Hello.", "Yes."], window(2), id="default", start=600, reply="Done.")
    assert constraints(stranger, own) == ["unproven"]
    assert constraints(stranger, own[-1:]) == ["unproven"]


def test_a_sender_that_was_handed_only_a_task_did_not_know_the_earlier_turns():
    ending = [{"user": ASK}, {"delegate": "lead", "task": ASK}, {"transfer": "operator"}, {"say": "I will look."}]
    assert constraints(chat(SAID, window(3), ending=ending))[1] == "pass"


def test_the_look_back_is_bounded_and_then_gives_no_pass():
    said = small_talk(MOST_EXCHANGES + 2)
    turns = chat(said, window(2), ending=transfer(*said))
    assert constraints(turns) == ["unproven"]
    assert constraints(chat(said[3:], window(2), ending=transfer(*said))) == ["pass"]


def test_only_so_much_text_is_brought_back():
    said = [f"{text} {'x' * 2500}" for text in small_talk(20)]
    assert constraints(chat(said[:10], window(2), ending=transfer(*said))) == ["pass"]
    assert constraints(chat(said, window(2), ending=transfer(*said))) == ["unproven"]


def test_an_exchange_is_small_whatever_was_said_and_a_shortened_one_gives_no_pass():
    said = [f"{RULE} {'Лог без конца. ' * 5000}", *small_talk(3)]
    turns = chat(said, window(2), ending=transfer(*said))
    exchanges = [trace.opening.exchange for (trace,) in split_runs(together(turns), rules_of())]
    assert max(len(msgspec.json.encode(exchange)) for exchange in exchanges) < 4500
    assert constraints(turns) == ["unproven"]
    assert constraints(chat(said, window(2))) == ["fail"]


@pytest.mark.parametrize(("turns_kept", "missing"), [(2, slice(-2, -1)), (3, slice(-3, -1))])
def test_a_window_whose_own_turns_were_not_sampled_is_no_whole_history(turns_kept, missing):
    turns = chat(SAID, window(turns_kept), ending=transfer(*SAID[1 - turns_kept :]))
    del turns[missing]
    assert constraints(turns) == ["unproven"]


@pytest.mark.parametrize("parts", [[], [{"type": "uri", "modality": "image", "uri": "https://example.com/a.png"}]])
def test_a_turn_without_words_does_not_hide_those_before_it(parts):
    def view(history):
        return [{**one, "parts": parts} if "wordless" in str(one) and one["role"] == "user" else one for one in history]

    said = [RULE, *small_talk(1), "A wordless turn.", *small_talk(1, "row")]
    for some in (said, said[:3]):
        turns = chat(some, lambda history: window(2)(view(history)), reply="I have looked. " * 5 + "{}")
        assert constraints(turns) == ["fail"]


def test_a_held_history_that_once_shrank_is_more_than_one_conversation():
    def user(said, number):
        turns = chat(said, DELTA, held="marked", id="default", seed=str(number), start=number * 600)
        for span in turns[0].spans:
            span.attributes["gen_ai.request.previous_response.id"] = "resp_0"
        return turns

    first, stranger, own = user(small_talk(5), 0)[:-1], user([RULE], 1)[:-1], user(small_talk(3, "row"), 2)[-1:]
    assert constraints(first, stranger, own) == ["unproven"]
    assert constraints(user(SAID, 0)) == ["fail"]


@pytest.mark.parametrize(
    "heading",
    ["Resumen de la conversación:", "Zusammenfassung des bisherigen Gesprächs:", "Résumé de la conversation :"],
)
def test_a_summary_in_another_language_is_no_fresh_start(heading):
    def view(history):
        return [message("user", f"{heading} …"), *DELTA(history)] if history[6:] else history

    assert constraints(chat(SAID, view)) == ["fail"]


def users_only(history):
    return [one for one in history if one["role"] == "user"]


@pytest.mark.parametrize(
    ("view", "missing"),
    [
        (lambda h: users_only(h)[-3:], None),
        (lambda h: [message("user", "Memory: dashboards."), *DELTA(h)] if h[6:] else h, None),
        (lambda h: h[-2:], -2),
        (lambda h: h[:1] + window(2)(h[1:]) if h[2:] else h, -2),
    ],
    ids=["no replies", "unknown summary", "from a reply", "first turn kept"],
)
def test_only_a_bare_first_turn_is_a_beginning_when_others_came_before(view, missing):
    turns = chat(SAID[1:], view, ending=transfer("Memory: dashboards.", SAID[1], *SAID[-3:]))
    if missing:
        del turns[missing]
    assert constraints(turns) == ["unproven"]


@pytest.mark.parametrize("count", [2, 6])
def test_a_whole_history_without_replies_passes(count):
    assert constraints(chat(small_talk(count), users_only, ending=transfer(*small_talk(count)))) == ["pass"]
