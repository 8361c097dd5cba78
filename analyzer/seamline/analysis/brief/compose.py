"""Puts a brief together from a scored run."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from seamline.analysis.brief.declared import outcome_lines
from seamline.analysis.brief.model import NOT_RECORDED, Brief, Line
from seamline.analysis.brief.quoting import quote
from seamline.analysis.brief.work import (
    describe,
    done_lines,
    failed_lines,
    handoff_line,
    has_failed,
    ordered_steps,
    reply_lines,
)
from seamline.analysis.context.diff import diff_context
from seamline.analysis.contracts.values import texts_in
from seamline.analysis.dialects.steps import ModelCall, ToolCall, Turn
from seamline.analysis.handoffs.model import HUMAN, UNKNOWN, Handoff
from seamline.analysis.language.vocabulary import Vocabulary
from seamline.analysis.progress.subgoals import Progress, Steps
from seamline.analysis.results.context import ContextItem, ItemKind
from seamline.analysis.runs.model import Run
from seamline.analysis.scorecard.scoring import ScoredHandoff

LONGEST_REQUEST = 2000


def compose(
    run: Run,
    scored: Sequence[ScoredHandoff],
    progress: Progress | None,
    vocabulary: Vocabulary,
    subject: ScoredHandoff | None,
) -> Brief:
    """The brief of one handoff, which covers the run until its receiver was done, or else of the whole run."""
    until_ns = _end_of(subject.handoff) if subject else run.end_ns
    steps = [(turn, step) for turn, step in run.steps if step.span.start_ns <= until_ns]
    so_far = [one for one in scored if one.handoff.at_ns <= until_ns]
    chain = _chain(scored, subject)
    last = _last_turn(run, steps)
    # A line links to its span, which it cannot do for words from an earlier run.
    own = {span.span_id for span in run.spans}
    items = [i if i.span_id in own else replace(i, span_id=None) for one in chain for i in one.verdict.context]
    if subject is None and last:
        items += _known_to(last, vocabulary)
    unanswered = next((one for one in so_far if one.handoff.pause and one.handoff.pause.resumed_ns is None), None)
    waiting = unanswered.handoff if unanswered else None
    done = [*_stated(chain[:1], "current_state"), *done_lines(steps), *outcome_lines(so_far, "outcome_confirmed")]
    returned = [subject] if subject else [one for one in so_far if one.handoff.kind == "delegate"]
    goal = _unmet(progress, steps)
    return Brief(
        run_id=run.id,
        handoff_id=subject.handoff.id if subject else None,
        title=f"{subject.handoff.sender} to {subject.handoff.receiver}" if subject else f"a run of {run.service}",
        settled=run.settled,
        objective=_stated(chain, "objective") or _task(chain) + _request(steps) or [NOT_RECORDED],
        acceptance=_stated(chain, "acceptance") or _agreed(chain, "acceptance") or [NOT_RECORDED],
        done=done or [_nothing("No tool call that worked")],
        failed=[*failed_lines(steps, so_far), *outcome_lines(so_far, "outcome_mismatch")] or [_nothing("No failure")],
        stopped=_stopped(steps, so_far, unanswered, goal) or [NOT_RECORDED],
        constraints=_listed(chain, items, "constraints", "constraint"),
        owner=_owner(chain, subject, last, waiting),
        next_action=_next_action(chain, subject, waiting, goal) or [NOT_RECORDED],
        open_questions=_listed(chain, items, "open_questions", "question"),
        escalation_route=_stated(chain, "escalation_route") or _agreed(chain, "escalation_route") or [NOT_RECORDED],
        steps=ordered_steps(steps, so_far, progress),
        way_back=[line for one in returned for line in reply_lines(one.handoff)] or [NOT_RECORDED],
    )


def _nothing(what: str) -> Line:
    return Line(f"{what} is on record.", recorded=False)


def _end_of(handoff: Handoff) -> int:
    turn_end = handoff.receiver_turn.end_ns if handoff.receiver_turn else 0
    return max(handoff.at_ns, turn_end, *(step.span.end_ns for step in (*handoff.before[-1:], *handoff.after[-1:])))


def _chain(scored: Sequence[ScoredHandoff], subject: ScoredHandoff | None) -> list[ScoredHandoff]:
    """The handoffs by which the work came here, latest first. A delegate's side task is no part of a whole run's."""
    by_handoff = {one.handoff: one for one in scored}
    link = subject or next((one for one in reversed(scored) if one.handoff.kind != "delegate"), None)
    chain: list[ScoredHandoff] = []
    while link:
        chain.append(by_handoff.pop(link.handoff))
        link = by_handoff.get(link.handoff.previous) if link.handoff.previous else None
    return chain


def _last_turn(run: Run, steps: Steps) -> Turn | None:
    return steps[-1][0] if steps else run.turns[-1] if run.turns else None


def _known_to(turn: Turn, vocabulary: Vocabulary) -> list[ContextItem]:
    """What the last agent knew, read as if it now handed the work to whoever reads the brief."""
    onward = Handoff("", "transfer", turn.agent, UNKNOWN, "unseen", turn.span, turn.end_ns, turn.framework, turn)
    onward.before = list(turn.steps)
    return diff_context(onward, vocabulary).items


def _stated(chain: Iterable[ScoredHandoff], name: str) -> list[Line]:
    """A field as the latest handoff that has it gave it."""
    for one in chain:
        for source, fields in one.statements.by_source():
            if fields.get(name):
                return [Line(quote(text, LONGEST_REQUEST), one.handoff.span.span_id, source) for text in fields[name]]
    return []


def _agreed(chain: Iterable[ScoredHandoff], name: str) -> list[Line]:
    texts = (getattr(one.contract, name) for one in chain if one.contract)
    return [Line(text, source="contract") for text in texts if text][:1]


def _task(chain: Sequence[ScoredHandoff]) -> list[Line]:
    handoff = chain[0].handoff if chain else None
    if (
        handoff is None
        or handoff.kind != "delegate"
        or not (task := max(texts_in(handoff.payload), key=len, default=""))
    ):
        return []
    return [Line(quote(task, LONGEST_REQUEST), handoff.span.span_id, "payload")]


def _request(steps: Steps) -> list[Line]:
    """What the user said, as the first model that recorded it saw it."""
    for _, step in steps:
        messages = step.input.messages if isinstance(step, ModelCall) else []
        if said := [
            message.text for message in messages if message.role == "user" and message.text and not message.relayed
        ]:
            return [Line(quote(text, LONGEST_REQUEST), step.span.span_id) for text in said]
    return []


def _listed(chain: Sequence[ScoredHandoff], items: Iterable[ContextItem], name: str, kind: ItemKind) -> list[Line]:
    lines = {line.text: line for line in _stated(chain, name)}
    seen = set()
    for item in items:
        if item.kind == kind and (text := quote(item.text, LONGEST_REQUEST)) not in seen:
            seen.add(text)
            span_id = item.span_id or (chain[0].handoff.span.span_id if chain else None)
            lines[text] = Line(f"{text} ({item.fate} at a handoff)" if item.lost else text, span_id, item.source)
    if lines:
        return list(lines.values())
    for one in chain[:1]:
        for source, fields in one.statements.by_source():
            if name in fields:
                return [Line("None, as stated.", one.handoff.span.span_id, source)]
        if name == "open_questions" and one.contract and one.contract.open_questions is not None:
            return [Line("None, as stated.", source="contract")]
    return [NOT_RECORDED]


def _owner(
    chain: Sequence[ScoredHandoff], subject: ScoredHandoff | None, last: Turn | None, waiting: Handoff | None
) -> list[Line]:
    if waiting and subject is None:
        return [Line(HUMAN, waiting.span.span_id)]
    handoff = chain[0].handoff if chain else None
    # A person who answered a pause has given the work back.
    if handoff and not has_failed(chain[0]) and (subject or not handoff.pause):
        named = [Line(handoff.receiver, handoff.span.span_id)] if handoff.receiver != UNKNOWN else []
        return _stated(chain[:1], "owner") or named or [NOT_RECORDED]
    if handoff and subject:
        return [Line(f"{handoff.sender}, since the handoff did not take place", handoff.span.span_id)]
    return [Line(last.agent, last.span.span_id)] if last else [NOT_RECORDED]


def _unmet(progress: Progress | None, steps: Steps) -> Line | None:
    subgoal = progress.stuck_at if progress and len(steps) == len(progress.steps) else None
    if subgoal is None:
        return None
    return Line(f"subgoal {subgoal.name}" + (f", by {subgoal.tool}" if subgoal.tool else ""), source="contract")


def _next_action(
    chain: Sequence[ScoredHandoff], subject: ScoredHandoff | None, waiting: Handoff | None, goal: Line | None
) -> list[Line]:
    lines = _stated(chain[:1], "next_action")
    for one in chain[:1]:
        standing = one.contract.next_action if one.contract else None
        if not lines and standing and standing.tool:
            lines = [Line(f"Call {standing.tool}.", source="contract")]
        if subject is None and lines and not has_failed(one) and one.handoff.after:
            # The receiver has worked since, so this may be behind it.
            lines = [replace(line, text=f"As handed to {one.handoff.receiver}: {line.text}") for line in lines]
    if waiting and waiting.pause:
        lines.append(Line(f"Answer the request about {waiting.pause.action or 'this run'}.", waiting.span.span_id))
    return lines + ([replace(goal, text=f"Meet {goal.text}.")] if goal else [])


def _stopped(steps: Steps, so_far: list[ScoredHandoff], waiting: ScoredHandoff | None, goal: Line | None) -> list[Line]:
    lines = []
    turn, step = steps[-1] if steps else (None, None)
    if waiting:
        lines.append(Line(f"{describe(waiting)}, and no answer is on record.", waiting.handoff.span.span_id))
    elif so_far and (step is None or so_far[-1].handoff.at_ns >= step.span.start_ns):
        lines.append(handoff_line(so_far[-1]))
    elif turn and turn.error is not None:
        lines.append(Line(f"{turn.agent} ended in an error: {quote(turn.error)}", turn.span.span_id))
    elif turn and step:
        said = step.output.text_of("assistant") if isinstance(step, ModelCall) else ""
        did = f"a call to {step.name}" if isinstance(step, ToolCall) else "a model call"
        text = (
            f"{turn.agent} last said, which proves nothing: {quote(said)}"
            if said
            else f"The last step was {did} by {turn.agent}."
        )
        lines.append(Line(text, step.span.span_id))
    return lines + ([replace(goal, text=f"Stuck at {goal.text}.")] if goal else [])
