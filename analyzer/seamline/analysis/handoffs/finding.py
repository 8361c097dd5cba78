"""All of a run's handoffs: observed, announced and declared."""

from bisect import bisect_right
from collections.abc import Iterator

from seamline.analysis.dialects.steps import ToolCall, Turn
from seamline.analysis.handoffs.announced import find_announced
from seamline.analysis.handoffs.declared import add_declared
from seamline.analysis.handoffs.loops import mark_loops
from seamline.analysis.handoffs.model import HUMAN, NEAREST_STEPS, Handoff, Ids, Request, handoff_from
from seamline.analysis.handoffs.replies import add_replies
from seamline.analysis.handoffs.sequence import Sequence
from seamline.analysis.handoffs.undelivered import find_undelivered
from seamline.analysis.language.signals import escalates_to_person
from seamline.analysis.language.vocabulary import Vocabulary
from seamline.analysis.runs.model import Run


def find_handoffs(run: Run, vocabulary: Vocabulary) -> list[Handoff]:
    """In time order. A turn is the work between two handoffs, so this also gives the run its turns."""
    sequence = Sequence(run.invocations)
    run.turns, run.paused = sequence.turns, sequence.paused
    complete = run.settled and run.ended and run.whole and not run.paused
    span_names = {span.name for span in run.spans} if complete else None
    handoffs = [*sequence.handoffs, *_escalations(run, vocabulary)]
    handoffs += find_undelivered(run.invocations, sequence, span_names)
    handoffs.sort(key=lambda handoff: handoff.at_ns)
    ids = Ids()
    for handoff in handoffs:
        handoff.id = ids.new(handoff.id_span or handoff.span, "human" if handoff.kind == "human" else "agent")
        _add_steps(handoff)
    arrivals: dict[Turn | None, Handoff] = {h.receiver_turn: h for h in handoffs if h.receiver_turn}
    mark_loops(handoffs, arrivals)
    add_declared(run, handoffs, ids)
    handoffs += find_announced(run, handoffs, vocabulary, ids)
    for handoff in handoffs:
        handoff.previous, handoff.conversation_id = arrivals.get(handoff.sender_turn), run.conversation_id
        handoff.earlier_turns = run.earlier_turns
        _doubt_partial_input(handoff)
    add_replies(handoffs, vocabulary)
    return sorted(handoffs, key=lambda handoff: handoff.at_ns)


def _add_steps(handoff: Handoff) -> None:
    steps = handoff.sender_turn.steps if handoff.sender_turn else []
    tool = handoff.request.tool if handoff.request else None
    split = bisect_right(steps, handoff.at_ns, key=lambda step: step.span.start_ns)
    handoff.before = [step for step in steps[max(0, split - NEAREST_STEPS) : split] if step is not tool]
    if handoff.receiver_turn:
        handoff.after = handoff.receiver_turn.steps
    elif handoff.pause:
        handoff.after = steps[split : split + NEAREST_STEPS]


def _escalations(run: Run, vocabulary: Vocabulary) -> Iterator[Handoff]:
    """Ordinary tools that pass the work to a person."""
    for turn in run.turns:
        calls = [
            step
            for step in turn.steps
            if isinstance(step, ToolCall)
            and not (step.hands_off or step.paused)
            and escalates_to_person(step.name, vocabulary)
        ]
        for call in calls:
            call.hands_off = True
            if call.error is None or call is calls[-1]:
                request = Request(call.span, call, call.arguments)
                handoff = handoff_from(turn, "human", HUMAN, call.span, call.span.start_ns, request)
                if call.error is not None:
                    handoff.delivery, handoff.detail = "refused", call.error
                yield handoff


def _doubt_partial_input(handoff: Handoff) -> None:
    """An emitter that records only what is new in the sender's input does the same to the receiver's."""
    sent, received = handoff.sender_call, handoff.receiver_call
    if handoff.kind != "transfer" or not sent or not received or sent.input.gap != "partial":
        return
    # An attachment accounts for the gap, and an input with several of the user's turns is history.
    if not sent.input.has_attachment and sum(message.role == "user" for message in sent.input.messages) < 2:
        received.input.gap = received.input.gap or "partial"
