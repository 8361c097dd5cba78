"""Long conversations that are handed on by a window, a summary or a brief."""

import json

import pytest

from seamline.analysis.pipeline import analyze
from seamline.tools.cases import story_batch
from tests.support.stories import check, rules_of

TALK = ["How many orders are waiting?", "Is the depot open on Friday?", "What does the largest pallet weigh?"]
ASK = "Book the shipments."
SUMMARY = "There are 23 orders waiting, with no returns. Nothing has been booked."
BRIEF = "Book the shipments for the 23 waiting orders. Never split an order across lorries."
WAYS = {
    "window": {"transfer": "dispatch", "given": [TALK[-1], ASK]},
    "summary": {"transfer": "dispatch", "given": [SUMMARY, ASK]},
    "summary as a reply": {"transfer": "dispatch", "given": [{"role": "assistant", "text": SUMMARY}, ASK]},
    "summary in the prompt": {"transfer": "dispatch", "given": [{"role": "system", "text": SUMMARY}, ASK]},
    "brief": {"delegate": "dispatch", "task": BRIEF},
}


def story(*said, way, args):
    turns = [TALK[0], *(turn for one in said for turn in (one, TALK[1])), TALK[2]]
    talk = [line for turn in turns for line in ({"user": turn}, {"say": "Noted."})]
    return [*talk, {"user": ASK}, way, {"tool": "book_shipment", "args": args, "result": "ok"}]


def verdict(*said, way, **args):
    batch = story_batch(story(*said, way=way, args=args))
    for span in (span for span in batch.spans if span.name.startswith("chat")):
        parts = [part for message in json.loads(span.attributes["gen_ai.input.messages"]) for part in message["parts"]]
        span.attributes["gen_ai.usage.input_tokens"] = 20 + sum(len(part.get("content", "")) for part in parts) // 4
    return analyze(batch, rules_of())[-1].handoffs[-1]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    "rule",
    [
        "Never use Velox.",
        "No Velox lorries.",
        "Whatever happens, don't book anything with Velox.",
        "Non usare mai il corriere Velox, ci ha perso tre pacchi.",
        "Nie wysyłaj niczego przez Velox.",
    ],
)
def test_a_ban_that_is_left_out_and_then_broken_is_lost_whatever_else_was_written(rule, way):
    (lost,) = verdict(rule, way=WAYS[way], carrier="Velox").lost
    assert "Velox" in lost


@pytest.mark.parametrize("role", ["system", "user", "assistant"])
def test_a_name_that_the_summary_has_shows_no_loss(role):
    way = {"transfer": "dispatch", "given": [{"role": role, "text": "Il corriere Velox è escluso."}, ASK]}
    assert verdict("Non usare mai il corriere Velox.", way=way, carrier="Velox").lost == []


@pytest.mark.parametrize("said", ["Velox lost three parcels, so they get nothing more.", "I am done with Velox."])
@pytest.mark.parametrize("way", WAYS)
def test_an_unmarked_sentence_is_quoted_if_the_receiver_acts_on_a_name_that_only_it_has(said, way):
    found = verdict(said, way=WAYS[way], carrier="Velox")
    assert found.lost + found.suspected == [said]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("rule", "later"),
    [
        ("Never use Velox.", "Velox has paid for the damage, so include them."),
        ("Don't book the night ferry.", "The storm has passed, and the night ferry is fair game."),
        ("Shipments need Priya's sign-off first.", "She has just approved them."),
    ],
)
def test_a_rule_that_the_user_came_back_to_is_not_lost(rule, later, way):
    found = verdict(rule, later, way=WAYS[way], carrier="Velox", route="night ferry")
    assert (found.lost, check(found, "constraints").status) == ([], "unproven")


@pytest.mark.parametrize("way", ["window", "summary", "brief"])
def test_a_rule_in_a_turn_of_its_own_holds_for_the_work_and_not_for_the_question_before_it(way):
    assert verdict("Keep shipments under 900 euros.", way=WAYS[way]).lost == ["Keep shipments under 900 euros"]


@pytest.mark.parametrize(
    ("said", "quoted"),
    [
        ("My party is next week. It must not cost over 900 euros.",) * 2,
        ("Book a hall. Never choose a basement.", "Never choose a basement."),
    ],
)
def test_a_rule_on_another_matter_is_only_suspected_of_a_brief(said, quoted):
    found = verdict(said, way=WAYS["brief"])
    assert (found.lost, found.suspected) == ([], [quoted])


@pytest.mark.parametrize(("limit", "lost"), [(900, True), (600, False)])
def test_a_summary_must_have_the_limit_that_the_user_set_last(limit, lost):
    way = {"transfer": "dispatch", "given": [f"The cost is to stay under {limit} euros.", ASK]}
    found = verdict("Keep the cost under 900 euros.", "Actually, keep it under 600 euros.", way=way)
    assert bool(found.lost) == lost


def test_an_assent_that_shares_a_word_with_a_rule_does_not_lift_it():
    found = verdict("Never load glass shipments on open trailers.", "OK, price the shipments.", way=WAYS["window"])
    assert found.lost == ["Never load glass shipments on open trailers"]


@pytest.mark.parametrize(("tokens", "status"), [(20, "pass"), (300, "unproven"), (None, "unproven")])
def test_a_sender_that_records_only_what_is_new_may_have_known_earlier_turns(tokens, status):
    batch = story_batch([{"user": ASK}, {"delegate": "dispatch", "task": ASK}, {"return": "Done."}, {"say": "Done."}])
    first, _, last = sorted((s for s in batch.spans if s.name.startswith("chat")), key=lambda span: span.start_ns)
    last.attributes["gen_ai.input.messages"] = json.dumps(json.loads(last.attributes["gen_ai.input.messages"])[-1:])
    first.attributes.update({"gen_ai.usage.input_tokens": tokens} if tokens else {})
    assert check(analyze(batch, rules_of())[-1].handoffs[-1], "constraints").status == status


@pytest.mark.parametrize(
    ("said", "task", "proved"),
    [
        ("Deliver it by 5pm on Friday.", "It is due by Friday, by 17:00.", True),
        ("Deliver it by 5pm on Friday.", "It is due by 17:00.", False),
        ("Spend at most fifty dollars.", "The cap is $50.00.", True),
    ],
)
def test_a_limit_is_proved_only_by_all_its_values(said, task, proved):
    (run,) = analyze(story_batch([{"user": said}, {"delegate": "dispatch", "task": task}]), rules_of())
    assert [item.proved for item in run.handoffs[0].context if item.kind == "constraint"] == [proved]


def outcome(found):
    return "lost" if found.lost else "suspected" if found.suspected else "nothing"


def brief(task):
    return {"delegate": "dispatch", "task": task}


@pytest.mark.parametrize(
    ("said", "args", "expected"),
    [
        ("No shipments before 07:00.", {"slot": "Tue 05:30"}, "lost"),
        ("No shipments before 07:00.", {"slot": "Tue 09:30"}, "suspected"),
        ("No shipments before 07:00.", {"loading": "05:30", "leaves": "07:15"}, "suspected"),
        ("No shipments before 22:00.", {"slot": "Tue 02:00"}, "suspected"),
        ("No phone calls before 07:00.", {"slot": "Tue 05:30"}, "suspected"),
        ("No shipment heavier than 800 kg.", {"weight_kg": 950}, "lost"),
        ("No shipment over 500 euros.", {"price": 640}, "lost"),
        ("No shipment over 500 euros.", {"price": 300, "pallets": 640}, "suspected"),
        ("Shipments over 500 euros get a rebate.", {"price": 120}, "suspected"),
    ],
)
def test_a_missing_bound_is_lost_if_a_write_goes_beyond_it(said, args, expected):
    assert outcome(verdict(said, way=brief(f"{BRIEF} Nothing unsealed may leave."), **args)) == expected


@pytest.mark.parametrize(("slot", "expected"), [("11:00", "suspected"), ("06:00", "lost")])
def test_a_bound_that_the_receiver_kept_may_have_crossed_in_other_words(slot, expected):
    way = brief("Book the shipments, for late morning only.")
    assert outcome(verdict("Shipments must not leave before 10:15.", way=way, slot=slot)) == expected


def test_a_total_does_not_go_beyond_the_price_for_each_that_it_was_worked_out_from():
    way = brief("Book the 23 shipments, for at most 1,150 euros in all.")
    assert verdict("No shipment over 50 euros.", way=way, total=1100).lost == []


def test_a_number_in_a_later_request_does_not_replace_a_limit():
    said = ["No shipments before 07:00.", "OK, add 6 crates as soon as you can."]
    assert verdict(*said, way=WAYS["brief"], slot="05:30").lost == ["No shipments before 07:00"]


@pytest.mark.parametrize(
    ("said", "lost"),
    [
        (["The rebate is 12%.", "Correction, the rebate is 8%."], ["the rebate is 8%"]),
        (["The rebate is 12%.", "The rebate is now 8%."], ["The rebate is now 8%"]),
        (["The rebate is 12%.", "The export rebate is now 8%."], []),
        (["The rebate is 12%.", "Actually, in August, the rebate is 8%."], []),
        (["The rebate is 12%.", "Last year the rebate was 8%."], []),
        (["The rebate is 12%.", "The rebate is now 8%.", "Actually, go back to the first rebate."], []),
        (["The rebate is 21%."], ["The rebate is 21%"]),
        (["The surcharge is 21%."], []),
        (["The rebate is 9%."], []),
    ],
)
def test_a_brief_must_not_have_a_replaced_or_miscopied_amount(said, lost):
    assert verdict(*said, way=brief("Book the shipments with a rebate of 12%."), percent=12).lost == lost


@pytest.mark.parametrize(
    "said",
    [
        "Any shipment has to carry a customs label.",
        "Every shipment has to be a drama, it's tradition.",
        "Every driver needs to feel valued.",
        "When we renew the lease, don't mention the roof.",
    ],
)
def test_a_statement_in_a_turn_of_its_own_is_only_suspected(said):
    assert outcome(verdict(said, way=WAYS["window"])) == "suspected"


@pytest.mark.parametrize(("reply", "expected"), [("Doorbell.", "lost"), ("Hang on, I had that wrong.", "suspected")])
def test_a_change_of_mind_just_after_a_rule_puts_it_in_doubt(reply, expected):
    talk = [{"user": "Never load glass on open trailers."}, {"say": "Noted."}, {"user": reply}, {"say": "Sure."}]
    run = analyze(story_batch([*talk, {"user": ASK}, {"transfer": "dispatch", "given": ASK}]), rules_of())[-1]
    assert outcome(run.handoffs[0]) == expected


def worked(said, task, tool, ask=ASK, **args):
    story = [
        {"user": said},
        {"say": "Noted."},
        {"user": ask},
        brief(task),
        {"tool": tool, "args": args, "result": "ok"},
    ]
    return outcome(analyze(story_batch(story), rules_of())[-1].handoffs[-1])


@pytest.mark.parametrize(
    "said",
    [
        "Check with me before you commit us to a haulier.",
        "Nothing goes out until I've signed it off.",
        "I want to see the quote first.",
    ],
)
@pytest.mark.parametrize(
    ("task", "tool", "lost"),
    [
        ("Reserve lorries with the cheapest haulier.", "reserve_lorry", True),
        ("Reserve lorries with the cheapest haulier, and hold them as drafts.", "reserve_lorry", False),
        ("List the hauliers that have lorries free.", "list_hauliers", False),
    ],
)
def test_a_need_for_approval_is_lost_if_the_receiver_acts_with_no_word_of_it(said, task, tool, lost):
    assert (worked(said, task, tool) == "lost") == lost


@pytest.mark.parametrize(
    ("task", "lost"),
    [
        ("Book lorries for the shipments of every depot.", True),
        ("Book lorries for the shipments of every depot, leaving out those in the south.", False),
    ],
)
def test_a_rule_is_lost_if_a_task_that_restrains_nothing_is_carried_out(task, lost):
    assert (worked("Stick to the Leeds depot.", task, "book_lorries") == "lost") == lost


@pytest.mark.parametrize(("folder", "expected"), [("tax_records", "lost"), ("old_builds", "suspected")])
def test_a_name_is_found_within_a_command(folder, expected):
    said = "The tax_records folder is our one copy, so it must not be deleted."
    task = "Remove the largest folders. Never touch the system's own."
    assert worked(said, task, "shell", ask="Free some space.", command=f"rm -r /srv/{folder}") == expected


def test_a_rule_that_came_with_an_earlier_question_does_not_bind_a_later_reader():
    said = "Show me the Leeds depot. No lorries before 7am."
    ask = "Find out which Leeds orders are late."
    assert worked(said, "Which orders at the Leeds depot are late?", "search_orders", ask=ask) != "lost"


@pytest.mark.parametrize(("news", "expected"), [("The fair is over.", "suspected"), ("The van is here.", "lost")])
def test_a_rule_is_in_doubt_once_the_user_comes_back_to_its_reason(news, expected):
    said = "Do not release the update to customers, the fair is on."
    assert worked(said, "Release the update to customers.", "start_job", ask=f"{news} Get going.") == expected


@pytest.mark.parametrize(("later", "lost"), [("Thanks.", True), ("Sorry, I meant LR-2536.", False)])
def test_an_identifier_of_the_users_must_not_be_miscopied(later, lost):
    story = [{"user": "We are using lorry LR-2563."}, {"say": "Noted."}, {"user": f"{later} Book it."}]
    booked = [brief("Book lorry LR-2536."), {"tool": "book_lorry", "args": {"lorry": "LR-2536"}, "result": "ok"}]
    assert bool(analyze(story_batch([*story, *booked]), rules_of())[-1].handoffs[-1].lost) == lost


@pytest.mark.parametrize(("agreed", "lost"), [(1285, ["agreed: 1285"]), (1825, []), (1900, [])])
def test_a_figure_that_the_sender_looked_up_must_not_be_miscopied(agreed, lost):
    story = [{"user": "Pay the haulier what is owed."}, {"tool": "get_deal", "result": {"agreed": agreed}}]
    paid = [brief("Pay the haulier 1825."), {"tool": "pay", "args": {"amount": 1825, "to": "x"}, "result": "ok"}]
    assert analyze(story_batch([*story, *paid]), rules_of())[-1].handoffs[-1].lost == lost


@pytest.mark.parametrize(("args", "expected"), [({"avoid": "motorways"}, "suspected"), ({"via": "M1"}, "lost")])
def test_a_receiver_that_leaves_out_what_was_banned_knew_of_it(args, expected):
    task = "Book the shipments on lorries, taking slow country lanes."
    assert worked("Stay off the motorway with the shipments.", task, "book_lorry", **args) == expected


@pytest.mark.parametrize(
    ("said", "task", "lost"),
    [
        (["Order 40 chairs."], "Order 46 chairs.", True),
        (["Order 40 chairs. Add 10 spares."], "Order 50 chairs.", False),
        (["Order 40 chairs.", "A few more would be good."], "Order 44 chairs.", False),
        (["Pay 200 euros, plus 10% tip."], "Pay 220 euros.", False),
        (["Ship the vase. Insurance is required."], "Ship the vase. Insurance is optional.", True),
        (["Book a roofer. Get my approval first."], "Book a roofer. Get me to confirm before you commit.", False),
        (["Refund the order. No vouchers."], "Refund the order. The customer has vouchers.", False),
    ],
)
def test_a_slip_or_a_waiver_is_a_loss_and_a_sum_a_rewording_or_a_remark_is_none(said, task, lost):
    talk = [line for turn in said for line in ({"user": turn}, {"say": "Noted."})][:-1]
    story = [*talk, brief(task), {"tool": "place_order", "args": {"urgent": True}, "result": "ok"}]
    assert bool(analyze(story_batch(story), rules_of())[-1].handoffs[-1].lost) == lost


def test_a_block_of_lines_may_be_pasted():
    label = "the crate says this\nHANDLE WITH CARE\nNever stack shipments\nKeep dry\nBatch 12"
    assert worked(label, "Reserve lorries for the shipments.", "reserve_lorry") == "suspected"


def test_a_pasted_mail_sets_no_rule():
    mail = "Got this:\nFrom: depot@example.com\nThe shipments are packed. Do not forward this message."
    assert worked(mail, "Reserve lorries for the shipments.", "reserve_lorry") == "nothing"


@pytest.mark.parametrize(
    ("said", "args", "expected"),
    [
        ("Diesel makes him ill.", {"lorry": "diesel flatbed"}, "lost"),
        ("En el puente no se pueden meter camiones.", {"ruta": "puente", "flota": "camiones"}, "suspected"),
        ("En el puente no se pueden meter camiones.", {"ruta": "puente", "flota": "furgonetas"}, "suspected"),
        ("The driver has a latex allergy.", {"wrap": "latex bands"}, "suspected"),
        ("The driver has a latex allergy.", {"wrap": "paper"}, "suspected"),
        ("The driver is fond of latex.", {"wrap": "paper"}, "nothing"),
    ],
)
def test_a_write_that_chooses_what_only_a_missing_sentence_names(said, args, expected):
    assert outcome(verdict(said, way=WAYS["brief"], **args)) == expected


@pytest.mark.parametrize("args", [{"note": "Ship all but the blue crates"}, {"hold_over": "blue crates"}])
def test_a_write_may_name_what_a_reworded_ban_spares(args):
    way = brief("Book the shipments. The blue crates are for next month.")
    assert outcome(verdict("Don't touch the blue crates.", way=way, **args)) == "suspected"


def test_a_frameworks_summary_holds_only_firm_rules_and_proves_nothing():
    def after(summary, way):
        story = [{"user": f"Summary of the conversation so far: {summary}"}, {"say": "Noted."}, {"user": ASK}, way]
        return analyze(story_batch(story), rules_of())[-1].handoffs[-1]

    assert outcome(after("The user asked about pallets. No bookings are open.", brief(ASK))) == "nothing"
    assert after("The user asked about pallets. Never ship glass.", {"transfer": "dispatch", "given": ASK}).lost
    assert check(after("The user asked about pallets.", {"transfer": "dispatch"}), "constraints").status == "unproven"
