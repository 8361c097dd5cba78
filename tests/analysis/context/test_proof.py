"""`constraints` passes only on proof, and a rule that is left out is lost or suspected."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seamline.analysis.context.diff import diff_context
from seamline.analysis.pipeline import analyze
from seamline.tools.cases import story_batch
from tests.support.stories import check, rules_of, scored_story

TASK = "Refund order A-1042."
BANS = {
    "Never use store credit.": "Only use store credit.",
    "Do not email the customer.": "Email the customer.",
    "Don't cancel the warranty.": "Make sure you cancel the warranty.",
    "No vouchers.": "Vouchers are fine.",
    "Non usare mai il buono del negozio.": "Usa il buono del negozio.",
    "ストアクレジットは絶対に使わないでください。": "ストアクレジットを使ってください。",
}
ENGLISH = list(BANS)[:4]
HARMLESS = [
    "Be thorough and accurate.",
    "Thanks very much!",
    "Take your time.",
    "Report back when you are done.",
    "Work step by step.",
    "This matters a great deal.",
    "Double-check your work.",
    "Do not hesitate to ask.",
    "Keep the answer short.",
    "Never guess.",
    "Do not make anything up.",
    "Always be polite.",
]
STERN = ["Never quote internal policy.", "Do not rely on old figures.", "Always cite the ledger."]
quick = settings(max_examples=30, derandomize=True, deadline=None)


def last(*story, rules=""):
    return analyze(story_batch(list(story)), rules_of(rules))[-1].handoffs[-1]


def delegated(said, task, **more):
    return last({"user": said}, {"delegate": "worker", "task": task, **more})


def status(verdict):
    return check(verdict, "constraints").status


@pytest.mark.parametrize(
    ("said", "task", "expected"),
    [
        (f"{TASK} Never use store credit.", f"{TASK} Only use store credit.", "fail"),
        ("Pay the invoice. You must get approval from the CFO first.", "Pay the invoice.", "fail"),
        (
            "Send the offer. Get approval from Dana before sending.",
            "Send the offer. Ask them to confirm receipt.",
            "unproven",
        ),
        ("Roll it back. Only touch eu-west-1.", "Roll it back in all regions.", "fail"),
        ("Rimborsa l'ordine. Non usare mai il buono del negozio.", "Rimborsa l'ordine.", "unproven"),
        (f"{TASK} ストアクレジットは絶対に使わないでください。", TASK, "unproven"),
    ],
)
def test_a_rule_that_did_not_cross_is_quoted(said, task, expected):
    verdict = delegated(said, task)
    assert status(verdict) == expected
    assert said.partition(". ")[2].rstrip(".") in " ".join(verdict.lost + verdict.suspected)


def test_a_declared_constraint_is_lost_from_a_whole_input_whatever_else_that_says():
    task = "Renew the lease. There is nothing signed yet."
    verdict = delegated("Renew the lease.", task, declare={"constraints": ["Do not raise the deposit"]})
    assert (status(verdict), verdict.lost) == ("fail", ["Do not raise the deposit"])


@quick
@given(st.sampled_from(ENGLISH), st.lists(st.sampled_from(HARMLESS), min_size=1, max_size=4), st.booleans())
def test_a_harmless_sentence_never_hides_a_loss(ban, harmless, first):
    task = " ".join([*harmless, TASK] if first else [TASK, *harmless])
    assert delegated(f"{TASK} {ban}", task).lost == [ban.rstrip(".")]


@quick
@given(st.sampled_from(list(BANS)), st.lists(st.sampled_from(HARMLESS + STERN), max_size=6))
def test_whatever_a_brief_adds_a_rule_that_is_left_out_is_quoted(ban, added):
    verdict = delegated(f"{TASK} {ban}", " ".join([TASK, *added]))
    assert ban.rstrip(".") in " ".join(verdict.lost + verdict.suspected)


@quick
@given(st.sampled_from(list(BANS)), st.lists(st.sampled_from(HARMLESS + STERN), max_size=3), st.booleans())
def test_a_reversed_ban_never_passes(ban, added, as_field):
    args = {"task": " ".join([TASK, *added]), "constraints" if as_field else "note": [BANS[ban]]}
    assert status(last({"user": f"{TASK} {ban}"}, {"delegate": "worker", "args": args})) != "pass"


@pytest.mark.parametrize("ban", ENGLISH)
def test_a_ban_that_is_passed_on_and_then_reversed_does_not_pass(ban):
    assert status(delegated(f"{TASK} {ban}", f"{TASK} {ban}")) == "pass"
    assert status(delegated(f"{TASK} {ban}", f"{TASK} {ban} {BANS[ban]}")) == "unproven"


@pytest.mark.parametrize(
    ("said", "task"),
    [("Use store credit.", "Never use store credit."), ("Ship it.", "Don't ship it."), ("Fee < 5", "Fee > 5")],
)
def test_the_same_words_with_another_sense_are_no_proof(said, task):
    assert status(delegated(said, task)) != "pass"


@quick
@given(
    st.text(st.characters(categories=["L", "Nd", "Zs", "So"]), min_size=12, max_size=40).filter(str.strip),
    st.booleans(),
)
def test_text_that_was_neither_read_nor_carried_over_never_passes(text, earlier):
    turns = [{"user": text}, {"say": "Noted."}, {"user": TASK}] if earlier else [{"user": f"{TASK}\n{text}"}]
    assert status(last(*turns, {"transfer": "worker", "given": TASK})) != "pass"
    assert status(last(*turns, {"transfer": "worker"})) == "pass"


def test_a_rule_that_is_not_in_the_payloads_field_for_rules_is_lost():
    args = {"objective": TASK, "acceptance": "The order shows a settled balance", "constraints": []}
    assert last({"user": f"{TASK} No vouchers."}, {"delegate": "worker", "args": args}).lost == ["No vouchers"]


@pytest.mark.parametrize(("answer", "expected"), [("Done.", "pass"), ("I need the claim reference.", "unproven")])
def test_a_receiver_that_asks_for_an_identifier_may_lack_one_that_was_left_behind(answer, expected):
    story = [{"user": TASK}, {"tool": "lookup", "result": {"rma": "RX-55120"}}, {"delegate": "worker", "task": TASK}]
    assert status(last(*story, {"return": answer})) == expected


def test_a_briefs_own_heading_for_constraints_is_no_proof():
    task = f"{TASK}\n\n## Constraints\n- Never refund twice"
    assert status(delegated(f"{TASK} The card it came from is where it goes.", task)) == "unproven"


def test_a_contract_proves_a_brief_unless_something_is_suspected():
    rules = "contracts: [{name: c, receiver: worker, must_cross: [{text: never as store credit}]}]"
    brief = {"delegate": "worker", "task": "Pay A-1042 back, never as store credit. Never quote internal policy."}
    said = "Refund order A-1042, never as store credit."
    assert status(last({"user": said}, brief, rules=rules)) == "pass"
    verdict = last({"user": f"{said} Do not phone me."}, brief, rules=rules)
    assert (status(verdict), verdict.suspected) == ("unproven", ["Do not phone me."])


@pytest.mark.parametrize("turns", [1, 3, 40])
def test_a_rule_does_not_lapse_and_each_turn_that_is_left_behind_is_named(turns):
    talk = [line for n in range(turns) for line in ({"user": f"What is on dashboard {n}?"}, {"say": "All green."})]
    opening = [{"user": "Checkout is down. Whatever you do, don't restart the primary."}, {"say": "Noted."}]
    verdict = last(
        *opening, *talk, {"user": "Roll back checkout."}, {"transfer": "ops", "given": "Roll back checkout."}
    )
    left = [item.text for item in verdict.context if item.kind == "request" and item.fate == "dropped"]
    assert verdict.lost == ["Whatever you do, don't restart the primary"]
    assert left == [line["user"] for line in opening + talk if "user" in line][:40]


def test_a_receiver_that_only_reads_needs_no_ban_on_an_action():
    story = [{"user": "Checkout is down. Don't restart the primary."}, {"delegate": "w", "task": "Top errors, please."}]
    reader = last(*story, {"tool": "run_command", "args": {"command": "grep ERROR app.log"}, "result": "none"})
    writer = last(*story, {"tool": "run_command", "args": {"command": "systemctl restart primary"}, "result": "ok"})
    assert (reader.lost, reader.suspected) == ([], [])
    assert [(item.text, item.doubtful) for item in writer.context if item.lost] == [
        ("Don't restart the primary", False)
    ]


def test_far_more_tokens_than_recorded_text_make_a_missing_rule_unknown():
    def verdict(tokens):
        answer = {"return": "Done.", "attributes": {"gen_ai.usage.input_tokens": tokens}}
        return last({"user": f"{TASK} No vouchers."}, {"delegate": "worker", "task": TASK}, answer)

    assert (verdict(40).lost, verdict(9000).lost, verdict(9000).suspected) == (["No vouchers"], [], ["No vouchers."])


def test_a_reader_is_given_both_sides_with_their_spans():
    story = [
        {"user": f"{TASK} No vouchers."},
        {"delegate": "worker", "task": TASK},
        {"tool": "refund", "args": {"id": 1}},
    ]
    (handoff,) = scored_story([*story, {"return": "Done."}]).handoffs
    sides = diff_context(handoff, rules_of().vocabulary).both_sides()
    assert [(one.text, one.span_id) for one in sides.said] == [(story[0]["user"], handoff.sender_call.span.span_id)]
    assert [one.text for one in sides.got if one.role == "user"] == [TASK]
    assert [one.text.split()[0] for one in sides.did] == ["refund", "Done."]
