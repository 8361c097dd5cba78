"""A handoff as the spans show it, before any judgement."""

from collections import Counter
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, Literal

from seamline.analysis.dialects.steps import ModelCall, Step, ToolCall, Turn
from seamline.analysis.results.verdicts import Ending
from seamline.analysis.runs.conversations import EarlierTurns
from seamline.analysis.runs.notes import Note
from seamline_collector.records import Attributes, Span

Kind = Literal["transfer", "delegate", "human"]

Delivery = Literal[
    "received",  # the receiver's work is in the record; for a person, the run paused or escalated to them
    "unseen",  # requested, and the receiver's spans are missing or still to come
    "refused",  # requested, and the request failed before any receiver started
    "absent",  # requested, and a complete, settled run shows no receiver
    "announced",  # said in words and never requested
    "missed",  # a contract expected it, and there was none
]

HUMAN = "human"
UNKNOWN = "unknown"
__all__ = ["HUMAN", "NEAREST_STEPS", "UNKNOWN", "Delivery", "Handoff", "Kind", "Note", "Pause"]

# One turn may hand off thousands of times, so each handoff keeps only this many of the turn's steps on either side.
NEAREST_STEPS = 256


@dataclass(slots=True)
class Pause:
    """A framework's own stop for a person."""

    asked_ns: int
    # The tool that waited for approval, where there was one.
    action: str | None = None
    resumed_ns: int | None = None
    answer: Literal["approved", "rejected", "answered"] | None = None
    # The tool itself raised the question, so it runs again whatever the answer is.
    asked_by_tool: bool = False


@dataclass(slots=True)
class Request:
    """The sender's own act of handing off."""

    span: Span
    tool: ToolCall | None = None
    payload: Any = None
    # The emitter says that it is a handoff, as opposed to our reading it so.
    marked: bool = False


@dataclass(slots=True)
class ReceiverReply:
    """The way back: how the receiver's turn ended, and what became of its answer. None is what is not on record."""

    ending: Ending = "unknown"
    # Why it ended so, in words that quote no content, and the span that shows it.
    reason: str = ""
    span_id: str | None = None
    # What the receiver answered, what its caller got, and what the caller said next.
    answer: str | None = None
    returned: str | None = None
    told: str | None = None
    told_by: ModelCall | None = None
    fate: Literal["reached", "lost"] | None = None


@dataclass(eq=False, slots=True)
class Handoff:
    id: str
    kind: Kind
    sender: str
    receiver: str
    delivery: Delivery
    # The span that best marks the handoff, and when it happened.
    span: Span
    at_ns: int
    framework: str
    # None where a handoff is only declared, or that side left no spans.
    sender_turn: Turn | None = None
    receiver_turn: Turn | None = None
    # The sender's latest steps up to the handoff, without the handoff's own tool call.
    before: list[Step] = field(default_factory=list)
    # The receiver's steps. After a pause for a person, these are the resumed agent's next.
    after: list[Step] = field(default_factory=list)
    # The handoff call's own arguments, or None if there are none on record.
    payload: Any = None
    # The words of an announcement, or the error of a refusal.
    detail: str | None = None
    # Found from structure alone, in spans of an emitter that no dialect knows.
    inferred: bool = False
    # The third or a later handoff of a bounce with no work in between.
    looping: bool = False
    # The handoff that gave the sender this work, if any.
    previous: "Handoff | None" = None
    pause: Pause | None = None
    # The `handoff.*` attributes of its span, without that prefix.
    declared: Attributes = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    request: Request | None = None
    # A span that is there from the moment the handoff can be seen, which makes it the root of a stable id.
    id_span: Span | None = None
    reply: ReceiverReply = field(default_factory=ReceiverReply)
    # The run's, where it is one turn of a conversation that may have had others.
    conversation_id: str | None = None
    earlier_turns: EarlierTurns | None = None

    @property
    def sender_call(self) -> ModelCall | None:
        """The model call in which the sender decided to hand off."""
        return next((step for step in reversed(self.before) if isinstance(step, ModelCall)), None)

    @property
    def receiver_call(self) -> ModelCall | None:
        """The receiver's first model call, whose input is what it got. A person has none."""
        calls = (step for step in self.after if isinstance(step, ModelCall))
        return None if self.kind == "human" else next(calls, None)

    @property
    def sender_tools(self) -> list[ToolCall]:
        return [step for step in self.before if isinstance(step, ToolCall)]

    @property
    def receiver_tools(self) -> list[ToolCall]:
        return [step for step in self.after if isinstance(step, ToolCall)]


def handoff_from(
    sender: Turn, kind: Kind, receiver: str, id_span: Span, at_ns: int, request: Request | None
) -> Handoff:
    """Without its id and its steps, which can be known only once all turns are."""
    span, payload = (request.span, request.payload) if request else (id_span, None)
    handoff = Handoff("", kind, sender.agent, receiver, "received", span, at_ns, sender.framework, sender)
    handoff.payload, handoff.request, handoff.id_span = payload, request, id_span
    return handoff


class Ids:
    """Gives one run's ids. Each comes from a span, so that it does not depend on what else has arrived."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()

    def new(self, span: Span, purpose: str) -> str:
        name = f"{span.trace_id}/{span.span_id}/{purpose}"
        self._used[name] += 1
        return blake2b(f"{name}/{self._used[name]}".encode(), digest_size=8).hexdigest()
