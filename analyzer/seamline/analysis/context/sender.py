"""What the sender of a handoff knew, as it is on record, and how far that can be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, takewhile
from typing import Any

from seamline.analysis.context.record import Record, TextCache, as_lines
from seamline.analysis.dialects.messages import Message, Transcript
from seamline.analysis.dialects.steps import ModelCall, ToolCall
from seamline.analysis.dialects.values import as_text
from seamline.analysis.handoffs.model import Handoff
from seamline.analysis.language.spelling import name_words
from seamline.analysis.runs.conversations import EarlierTurns
from seamline.analysis.runs.inputs import dialogue, is_uncut, own_calls, recorded_tokens, tokens_in

_MOST_HOPS = 8
# The tool calls nearest to the handoff whose results are read, so that a long turn costs no more than a short one.
MOST_STEPS = 128
# Room for what is not recorded as text.
TOKENS_PER_TOOL, _SPARE_TOKENS, FRAMING_TOKENS = 400, 2000, 50


@dataclass(frozen=True, slots=True)
class Result:
    """What one of the sender's tools answered. `value` is None if that is not on record."""

    tool: str
    arguments: Any
    value: Any
    span_id: str | None
    call_id: str | None = None


class SenderSide:
    def __init__(self, handoff: Handoff, texts: TextCache) -> None:
        self.handoff, self.texts, self.vocabulary = handoff, texts, texts.vocabulary
        self.sender_call = handoff.sender_call
        self.span_id = (self.sender_call or handoff).span.span_id
        self.known = Record(self.sender_call.input if self.sender_call else Transcript(gap="off"), texts)

    @cached_property
    def _sender_calls(self) -> list[ModelCall]:
        """The calls to read for all that it knew, over its turns. If the last repeats the first, it is enough."""
        steps, earlier = list(self.handoff.before), self.handoff.previous
        if self.handoff.sender_turn and steps and (opening := self.handoff.sender_turn.steps[0]) not in steps:
            steps.insert(0, opening)
        for _ in range(_MOST_HOPS):
            if earlier and earlier.sender == self.handoff.sender:
                steps[:0] = earlier.before
            earlier = earlier and earlier.previous
        calls = list(own_calls(steps))
        asked = (message.text for call in calls[:1] for message in call.input.messages if message.role == "user")
        return calls[-1:] if is_whole(self.known.transcript) and self.known.messages.issuperset(asked) else calls

    @cached_property
    def conversation(self) -> list[tuple[Message, str]]:
        """The user's turns as the sender knew them and the replies between them, each with a span that has it."""
        own, earlier = self.conversation_in_run, self._earlier
        if not (earlier and earlier.messages):
            return own
        # What precedes them there is a summary, or a message that is always kept.
        front = takewhile(lambda each: each[0].text != earlier.followed_by, own)
        at = max((at + 1 for at, (message, _) in enumerate(front) if message.role == "user"), default=0)
        repeated = own[at][0].role == earlier.messages[-1][0].role == "assistant"
        return [*own[:at], *earlier.messages[: -1 if repeated else None], *own[at:]]

    @cached_property
    def _earlier(self) -> EarlierTurns | None:
        """The turns of earlier runs, unless this sender was handed less of the conversation than the run began with."""
        if (earlier := self.handoff.earlier_turns) is None:
            return None
        opening, known = earlier.opening, {message.text for message, _ in self.conversation_in_run}
        shares_history = bool(opening.exchange.before) and known.issuperset(opening.texts)
        is_first = opening.agent == self.handoff.sender and earlier.followed_by in known
        return earlier if shares_history or is_first else None

    @cached_property
    def conversation_in_run(self) -> list[tuple[Message, str]]:
        found: dict[tuple[str, str], tuple[Message, str]] = {}
        for call in [call for call in self._sender_calls if is_uncut(call.input)] or self._sender_calls:
            for message in dialogue(call.input):
                found.setdefault((message.role, message.text), (message, call.span.span_id))
        said, earlier = list(found.values()), self.handoff.previous
        # A framework may fold the history into one message of its own; an earlier sender saw the turns apart.
        for _ in range(_MOST_HOPS):
            if earlier and earlier.sender_call and not any(message.role == "user" for message, _ in said):
                apart = dialogue(earlier.sender_call.input)
                said = [(message, self.span_id) for message in apart if self.known.holds(message.text)]
            earlier = earlier and earlier.previous
        return said

    @cached_property
    def sender_complete(self) -> bool:
        """All that the user gave it is on record, and is text."""
        if self._earlier and self._earlier.extent != "whole":
            return False
        return self.sender_text_complete and next(filter(self._is_current, self._sender_calls)).input.complete

    @cached_property
    def sender_text_complete(self) -> bool:
        """All that the user wrote is on record: in a call of this trace or in earlier runs, and not just summarised."""
        calls, earlier = [call for call in self._sender_calls if self._is_current(call)], self._earlier
        if not calls or (earlier and earlier.extent == "partial"):
            return False
        if earlier and earlier.messages:
            return calls[0].input.gap in (None, "partial")
        before = self.handoff.before
        if next(own_calls(before), None) is not next(step for step in before if isinstance(step, ModelCall)):
            return False
        if not is_whole(without_attachment_gap(calls[0].input)):
            return False
        # Its second call shows whether only what is new is recorded, and may come after the handoff.
        turn = self.handoff.sender_turn.steps if self.handoff.sender_turn else []
        opening = list(islice((step for step in turn if isinstance(step, ModelCall)), 2))
        if provider_holds_more(opening if calls == opening[:1] else calls):
            return False
        return not (self.handoff.conversation_id and _lacks_earlier_turns(calls[0]))

    @cached_property
    def sender_uncut(self) -> bool:
        """The user's latest words are on record uncut, so nothing unseen can have withdrawn a rule."""
        inputs = (call.input for call in self._sender_calls if self._is_current(call))
        return is_whole(self.known.transcript) or any(is_uncut(each) and each.text_of("user") for each in inputs)

    def _is_current(self, call: ModelCall) -> bool:
        """The user has not spoken since: that would have begun another trace."""
        return self.sender_call is not None and call.span.trace_id == self.sender_call.span.trace_id

    @cached_property
    def parting_words(self) -> str:
        """What the sender wrote beside its handoff call."""
        output = self.sender_call.output if self.sender_call else None
        return output.text_of("assistant") if output and output.complete and output.requests else ""

    @cached_property
    def rules_field(self) -> str | None:
        """What the handoff call lists as constraints, if it has an argument for them."""
        fields = self.handoff.payload if isinstance(self.handoff.payload, dict) else {}
        keys = [key for key in fields if self.vocabulary.labels.get(name_words(str(key))) == "constraints"]
        return as_lines(fields[keys[0]]) if keys else None

    @cached_property
    def results(self) -> list[Result]:
        """The sender's own tool calls, then those that it only saw in its history."""
        transcript = self.known.transcript
        tools = [step for step in self.handoff.before[-MOST_STEPS:] if isinstance(step, ToolCall)]
        seen = {response.call_id: response.value for response in transcript.responses if response.call_id}
        results = [
            Result(t.name, t.arguments, _fuller(t.result, seen.get(t.call_id or "")), t.span.span_id, t.call_id)
            for t in tools
            if not (t.hands_off or t.paused or t.error)
        ]
        own = {tool.call_id for tool in tools}
        names = {tool.name for tool in tools if tool.call_id not in seen}
        for request in transcript.requests:
            value = seen.get(request.call_id or "")
            if request.call_id not in own and request.name not in names and isinstance(value, dict | list):
                results.append(Result(request.name, request.arguments, value, None, request.call_id))
        return results


def is_whole(transcript: Transcript) -> bool:
    """Marked complete, and with no message that has plainly lost its content."""
    messages = [message for message in transcript.messages if message.role != "system"]
    return (
        transcript.complete
        and (transcript.empty or any(message.text or message.responses for message in messages))
        and all(response.value is not None for response in transcript.responses)
    )


def without_attachment_gap(transcript: Transcript) -> Transcript:
    """Without the gap that an attachment makes."""
    return replace(transcript, gap=None) if transcript.gap == "partial" and transcript.has_attachment else transcript


def provider_holds_more(calls: Sequence[ModelCall], likely: bool = False) -> bool:
    """Whether the first call took more tokens than its record accounts for. If that is likely, a few will do."""
    first = calls[0]
    # An agent whose next call carries only what is new keeps its history with the provider, perhaps from the start.
    likely = likely or any(call.input.gap == "partial" and not call.input.text_of("user") for call in calls[1:2])
    if first.input_tokens is None:
        return likely
    spare = FRAMING_TOKENS if likely else _SPARE_TOKENS + TOKENS_PER_TOOL * len(first.tools_offered)
    return first.input_tokens > spare and first.input_tokens > 2 * recorded_tokens(first) + spare


def _lacks_earlier_turns(call: ModelCall) -> bool:
    """It has one turn, and took more tokens than that and its tools' definitions, where those are on record."""
    definitions = as_text(call.read_tools())
    if sum(message.role == "user" for message in call.input.messages) > 1 or "properties" not in definitions:
        return False
    # Claude is given a prompt of its provider's about tools, of up to some 500 tokens.
    spare = 3 * FRAMING_TOKENS + 500 * ("claude" in (call.model or "").lower())
    return (call.input_tokens or 0) > 1.5 * (recorded_tokens(call) + tokens_in(definitions)) + spare


def _fuller(returned: Any, seen: Any) -> Any:
    """A result as the tool's span has it, unless only the model's input has it, or has it parsed."""
    return seen if returned is None or (isinstance(returned, str) and isinstance(seen, dict | list)) else returned
