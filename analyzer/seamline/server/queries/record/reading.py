"""Puts the stored result and the spans of one run side by side."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from seamline.analysis.brief.compose import compose
from seamline.analysis.brief.model import Brief
from seamline.analysis.dialects.steps import ModelCall
from seamline.analysis.handoffs.model import Delivery
from seamline.analysis.pipeline import ScoredRun, read_run
from seamline.analysis.results.runs import Review, RunResult
from seamline.analysis.results.verdicts import Verdict
from seamline.analysis.rules import Rules
from seamline.analysis.runs.model import Run
from seamline.grading.grader.answer_store import answers_behind
from seamline.server.queries.figure import literal
from seamline.server.queries.record.inputs import Side, readable, receiver_side, sender_side
from seamline.server.queries.record.steps import RunTimeline, timeline
from seamline.server.queries.record.summary import sentence
from seamline.store.conversations import read_stored_run
from seamline.store.interface import Store
from seamline_collector.records import Span

# `outdated`: the spans are kept, but the present rules no longer find this in them.
Spans = Literal["kept", "expired", "outdated"]

_LONGEST_PAYLOAD = 20_000


@dataclass(frozen=True)
class ReplyTexts:
    """What the receiver answered, what its caller got, and what the caller said next. None is not on record."""

    answer: str | None
    returned: str | None
    told: str | None


@dataclass(frozen=True)
class HandoffRecord:
    """Unless `spans` is `kept`, only the sentence, the verdict and the reviews remain."""

    sql: str
    sentence: str
    verdict: Verdict
    reviews: list[Review]
    spans: Spans
    # The names of the spans that the checks cite, by id.
    span_names: dict[str, str] = field(default_factory=dict)
    delivery: Delivery | None = None
    # The handoff call's own arguments; and the words of an announcement, or the error of a refusal.
    payload: str | None = None
    detail: str | None = None
    sender_input: Side | None = None
    receiver_input: Side | None = None
    timeline: RunTimeline | None = None
    brief: Brief | None = None
    reply: ReplyTexts | None = None


@dataclass(frozen=True)
class RunRecord:
    sql: str
    run: RunResult
    spans: Spans
    timeline: RunTimeline | None = None
    brief: Brief | None = None


def handoff_record(store: Store, rules: Rules, verdict: Verdict, step: int | None = None) -> HandoffRecord:
    run = store.run(verdict.run_id)
    with store.room_for(run.trace_ids if run else ()):
        return _handoff_record(store, rules, verdict, run, step)


def _handoff_record(
    store: Store, rules: Rules, verdict: Verdict, run: RunResult | None, step: int | None
) -> HandoffRecord:
    spans, found = _read(store, rules, run) if run else ("expired", None)
    sql = f"SELECT * FROM checks\nWHERE handoff_id = {literal(verdict.id)}\nORDER BY position"
    reviews = [review for review in run.reviews if review.handoff_id == verdict.id] if run else []
    record = HandoffRecord(sql, sentence(verdict), verdict, reviews, spans)
    if found is None:
        return record
    subject = next((scored for scored in found.scored if scored.handoff.id == verdict.id), None)
    if subject is None:
        return replace(record, spans="outdated")
    handoff = subject.handoff
    texts = (handoff.reply.answer, handoff.reply.returned, handoff.reply.told)
    cited = {span_id for check in verdict.checks for span_id in check.span_ids}
    return replace(
        record,
        span_names={span_id: name for span_id, name in _names(found.run).items() if span_id in cited},
        delivery=handoff.delivery,
        payload=readable(handoff.payload)[:_LONGEST_PAYLOAD] or None,
        detail=handoff.detail,
        sender_input=sender_side(handoff, verdict.context),
        receiver_input=receiver_side(handoff, verdict.context),
        timeline=timeline(found, step, verdict.id),
        brief=compose(found.run, found.scored, found.progress, rules.vocabulary, subject),
        reply=ReplyTexts(*(text and text[:_LONGEST_PAYLOAD] for text in texts)) if texts != (None,) * 3 else None,
    )


def run_record(store: Store, rules: Rules, run: RunResult, step: int | None = None) -> RunRecord:
    sql = f"SELECT * FROM handoffs\nWHERE run_id = {literal(run.id)}\nORDER BY started_at"
    with store.room_for(run.trace_ids):
        spans, found = _read(store, rules, run)
        if found is None:
            return RunRecord(sql, run, spans)
        brief = compose(found.run, found.scored, found.progress, rules.vocabulary, None)
        return RunRecord(sql, run, spans, timeline(found, step, None), brief)


def span_of(store: Store, trace_ids: Iterable[str], span_id: str) -> Span | None:
    with store.room_for(ids := list(trace_ids)):
        return next((span for span in store.records(ids).spans if span.span_id == span_id), None)


def _names(run: Run) -> dict[str, str]:
    """What each span is, where that is known, since emitters give most of theirs the same few names."""
    names = {span.span_id: span.name for span in run.spans}
    names |= {turn.span.span_id: f"turn of {turn.agent}" for turn in run.turns}
    for turn, step in run.steps:
        names[step.span.span_id] = f"model call of {turn.agent}" if isinstance(step, ModelCall) else step.name
    return names


def _read(store: Store, rules: Rules, run: RunResult) -> tuple[Spans, ScoredRun | None]:
    records = store.records(run.trace_ids)
    # Part of a run would show work that was done as never done.
    if len(records.spans) < run.spans:
        return "expired", None
    traces = read_stored_run(store.work, records, rules)
    found = read_run(traces, rules, settled=run.settled, answers=answers_behind(store, run))
    return "kept" if found else "outdated", found
