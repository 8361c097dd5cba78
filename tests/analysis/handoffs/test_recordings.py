"""The whole pure pipeline against real frameworks' recordings and their known truth."""

import re
from dataclasses import replace
from functools import cache

import pytest

from seamline.analysis.dialects.detection import Dialects
from seamline.analysis.pipeline import analyze
from seamline_collector.records import Batch
from tests.support.recordings import recording, recordings
from tests.support.stories import rules_of
from tests.support.truth import differences

FRAMEWORKS = recordings("*.*/*") + recordings(archive="second-story") + recordings(archive="other-frameworks")
# Each of these is among the known limits in docs/concepts/handoffs.md.
KNOWN_MISSES = {
    "second.smolagents.openinference/receiver_error": "the agents' spans are never ended",
    "haystack.openinference/dropped_fact": "tool calls and results in the history are not recorded",
    "haystack.openinference/tool_failed": "there are no tool spans, and results are not recorded",
    "autogen.native-alloff/ping_pong": "with content off, a handoff tool of any name looks like work",
    "google-adk.native-alloff/ping_pong": "with content off, a handoff tool of any name looks like work",
}
UNRECORDED_ANSWERS = {"openai-agents.openinference-stream/rejected", "langgraph.otel-command/rejected"}


def verdicts_of(batch, rules=None):
    return sorted((v for run in analyze(batch, rules or rules_of()) for v in run.handoffs), key=lambda v: v.started_ns)


@cache
def verdicts_in(recorded):
    return verdicts_of(recorded.batch())


@pytest.mark.parametrize("recorded", FRAMEWORKS + recordings("reports/*"), ids=lambda recorded: recorded.name)
def test_a_recording_gives_its_truth(recorded):
    verdicts = verdicts_in(recorded)
    if recorded.name not in KNOWN_MISSES:
        assert differences(recorded.truth, verdicts) == []
        return
    assert differences(recorded.truth, verdicts), "no longer a miss"
    true_defects = {defect for seam in recorded.truth["seams"] for defect in seam["defects"]}
    assert {defect for verdict in verdicts for defect in verdict.defects} <= true_defects


@pytest.mark.parametrize(
    "recorded", recordings("*.*/[dh]*") + recordings("*.*/p*") + recordings("*/no_content"), ids=lambda each: each.name
)
def test_spans_with_no_scope_give_the_same_truth(recorded):
    batch = recorded.batch()
    verdicts = verdicts_of(Batch([replace(span, scope="") for span in batch.spans], batch.logs))
    assert differences(recorded.truth, verdicts) == []


@pytest.mark.parametrize("names", [("assistant", "user"), ("受付", "返金担当"), ("Accueil Général", "Équipe Crédit")])
def test_other_names_for_agents_and_handoff_tools_give_the_same_truth(names):
    new = dict(zip(("triage", "refunds"), names, strict=True))
    for recorded in (each for scenario in ("ping_pong", "tool_failed") for each in recordings(f"*/{scenario}")):
        text = re.sub(r"(transfer|handoff)_to_(?!agent)", "pass_", recorded.otlp.decode())
        for old, name in new.items():
            text = re.sub(f"(?i){old}", name, text.replace(f"_{old}", "_" + re.sub("[^a-zA-Z]", "_", name).lower()))
        seams = [seam | {end: new[seam[end]] for end in ("sender", "receiver")} for seam in recorded.truth["seams"]]
        verdicts = verdicts_of(replace(recorded, otlp=text.encode()).batch())
        assert differences(recorded.truth | {"seams": seams}, verdicts) == [], recorded.name


@pytest.mark.parametrize("recorded", recordings("*/*rejected", "other-frameworks"), ids=lambda recorded: recorded.name)
def test_a_rejection_is_never_read_as_an_approval(recorded):
    answers = {verdict.answer for verdict in verdicts_in(recorded) if verdict.kind == "human"}
    if "alloff" in recorded.name or recorded.name in UNRECORDED_ANSWERS:
        assert "approved" not in answers
    else:
        assert answers == {"rejected"}


def test_runs_read_together_give_what_they_give_apart():
    batches = [recorded.batch() for recorded in recordings()]
    together = Batch([span for each in batches for span in each.spans], [log for each in batches for log in each.logs])
    apart = {verdict.id: verdict for recorded in recordings() for verdict in verdicts_in(recorded)}
    assert {verdict.id: verdict for verdict in verdicts_of(together)} == apart


@pytest.mark.parametrize("recorded", recordings("*.*/clean"), ids=lambda recorded: recorded.name)
def test_each_stack_is_recognised(recorded):
    [verdict] = verdicts_in(recorded)
    assert verdict.framework.partition(".")[0] in recorded.name
    assert not verdict.inferred


@pytest.mark.parametrize(
    "stack", ["openai-agents.otel", "agent-framework.native", "google-adk.native", "pydantic-ai.native"]
)
@pytest.mark.parametrize(
    "scenario", ["clean", "delegate", "dropped_context", "tool_failed", "receiver_error", "phantom"]
)
def test_the_conventions_alone_read_an_emitter_that_no_dialect_knows(stack, scenario):
    recorded = recording(f"{stack}/{scenario}")
    batch = recorded.batch()
    conventions = [dialect for dialect in rules_of().dialects.by_name.values() if dialect.convention]
    verdicts = verdicts_of(batch, replace(rules_of(), dialects=Dialects(conventions, rules_of().vocabulary)))
    assert differences(recorded.truth, verdicts) == []
    assert all(verdict.inferred for verdict in verdicts if "phantom" not in verdict.defects)


@pytest.mark.parametrize("recorded", recordings("*/human_*"), ids=lambda recorded: recorded.name)
def test_a_pause_knows_how_long_it_waited(recorded):
    [pause] = [verdict for verdict in verdicts_in(recorded) if verdict.kind == "human"]
    if recorded.name.startswith("openai-agents.openinference"):
        assert (pause.waited_seconds, pause.answer) == (None, None)
    else:
        assert 1 <= pause.waited_seconds < 2
        assert pause.answer != "rejected"
