"""The two sides of a handoff: the sender's, and what the receiver worked from and how far that can be trusted."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from math import inf
from typing import Protocol

from seamline.analysis.context.leaves import is_code, leaves, spelt
from seamline.analysis.context.record import Record, TextCache, as_lines
from seamline.analysis.context.sender import (
    FRAMING_TOKENS,
    TOKENS_PER_TOOL,
    SenderSide,
    is_whole,
    provider_holds_more,
    without_attachment_gap,
)
from seamline.analysis.dialects.messages import Transcript
from seamline.analysis.dialects.steps import ModelCall, Step, ToolCall
from seamline.analysis.dialects.values import as_text
from seamline.analysis.handoffs.model import Handoff
from seamline.analysis.runs.inputs import answers, dialogue, is_aside, recorded_tokens, tokens_in


class ToolSorter(Protocol):
    def reads(self, tool: str) -> bool: ...
    def reports(self, tool: str) -> bool: ...
    def of(self, call: ToolCall) -> str: ...


class Sides(SenderSide):
    def __init__(self, handoff: Handoff, texts: TextCache, kinds: ToolSorter | None) -> None:
        super().__init__(handoff, texts)
        self.kinds = kinds

    @cached_property
    def steps(self) -> list[Step]:
        """The receiver's steps until it answers, after which the user may speak again. A summariser's are left out."""
        steps: list[Step] = []
        after = [] if self.handoff.kind == "human" else self.handoff.after
        for step, following in zip(after, [*after[1:], None], strict=False):
            if not is_aside(step, following):
                steps.append(step)
                if _user_speaks_after(step, following):
                    break
        return steps

    @cached_property
    def calls(self) -> list[ModelCall]:
        return [step for step in self.steps if isinstance(step, ModelCall)]

    @cached_property
    def tools(self) -> list[ToolCall]:
        return [step for step in self.steps if isinstance(step, ToolCall) and not step.hands_off]

    @cached_property
    def writes(self) -> dict[ToolCall, None]:
        """Its calls that may have changed something, in order."""
        kinds = self.kinds
        return dict.fromkeys(tool for tool in self.tools if not (kinds and kinds.of(tool) in ("reading", "checking")))

    @cached_property
    def given(self) -> Record:
        """The receiver's first input."""
        transcript = self.calls[0].input if self.calls else Transcript(gap="off")
        return Record(transcript, self.texts, self._written(transcript, ("user", "assistant")), self._payload)

    @cached_property
    def acting_calls(self) -> list[ModelCall]:
        """The calls that asked for its first and its last write, or else its last call."""
        writers, asker = [], None
        for step in self.steps:
            if isinstance(step, ModelCall):
                asker = step
            elif asker and step in self.writes:
                writers.append(asker)
        return list(dict.fromkeys(writers[:1] + writers[-1:])) or self.calls[-1:]

    @cached_property
    def worked_from(self) -> list[Record]:
        """What each acting call had: a file that was read is in it, and what a summary left out is not."""
        return [self._input_of(call) for call in self.acting_calls] or [self.given]

    def _input_of(self, call: ModelCall) -> Record:
        if call is self.calls[0]:
            return self.given
        # A call that is on record only in part had the first input too, unless it has shrunk since.
        shrunk = 0 < (call.input_tokens or 0) < (self.calls[0].input_tokens or 0)
        earlier = [] if is_whole(call.input) or shrunk else self.given.transcript.messages
        transcript = Transcript([*earlier, *call.input.messages], call.input.gap)
        written = self._written(self.given.transcript, ("user", "assistant")) | self._written(transcript, ("user",))
        return Record(transcript, self.texts, written, self._payload)

    def _written(self, transcript: Transcript, roles: Sequence[str]) -> set[str]:
        """The texts that were composed for this handoff: those that the sender had not been given itself."""
        texts = {message.text for message in transcript.messages if message.role in roles and not message.relayed}
        return texts - self._senders_texts | {self._payload}

    @cached_property
    def _payload(self) -> str:
        return as_lines(self.handoff.payload)

    @cached_property
    def _senders_texts(self) -> frozenset[str]:
        return self.known.messages.union(message.text for message, _ in self.conversation)

    @cached_property
    def by_brief(self) -> bool:
        """The receiver was given text that was written for it, and none of the sender's history."""
        messages = (message for message in self.given.transcript.messages if message.role != "system")
        history = any(m.relayed or m.requests or m.text in self._senders_texts for m in messages)
        return self.given.is_briefed and not history

    @cached_property
    def receiver_recorded(self) -> bool:
        """Its first input has no gap, and nor has a later one that took its place."""
        given = self.given.transcript
        if not all(record.transcript.complete or record.messages >= self.given.messages for record in self.worked_from):
            return False
        # In a history that was handed on, a picture is the user's own, and no place for what was cut out.
        if self.known.transcript.has_attachment and sum(message.role == "user" for message in dialogue(given)) > 1:
            given = without_attachment_gap(given)
        # Where other calls have their prompts on record, the receiver's was more likely lost than absent.
        nearby = (step for step in (*self.handoff.before[-4:], *self.steps[:4]) if isinstance(step, ModelCall))
        return is_whole(given) and (_has_prompt(given) or not any(_has_prompt(call.input) for call in nearby))

    @cached_property
    def receiver_complete(self) -> bool:
        """Nothing suggests that it had more than is on record."""
        if not self.receiver_recorded:
            return False
        if provider_holds_more(self.calls, self._acts_on_unseen() and not self._is_too_small_for_history()):
            return False
        return self.by_brief or not self._has_room_for_history()

    def _acts_on_unseen(self) -> bool:
        """Its first request has an identifier or a name that the sender knew, and that its own input seems to lack."""
        requests = self.calls[0].output.requests if self.calls[0].output.complete else []
        passed = (spelt(leaf.value) for request in requests for leaf in islice(leaves(request.arguments), 40))
        # A short code, such as a region's, may be a default. So may a name, where there is a brief to go by.
        return any(
            (sum(map(str.isdigit, text)) > 3 if is_code(text) else _is_name(text) and not self.by_brief)
            and not self.given.holds_code(text)
            and self.known.holds(text)
            for text in passed
        )

    def _has_room_for_history(self) -> bool:
        """Its first call took the tokens of the history that seems to be missing. The sender's call is the measure."""
        sent, got = self.sender_call, self.calls[0]
        if not (sent and sent.input_tokens and got.input_tokens):
            return False
        more_tools = max(len(got.tools_offered) - len(sent.tools_offered), 0) * TOKENS_PER_TOOL
        spare = (got.input_tokens - recorded_tokens(got)) - max(sent.input_tokens - recorded_tokens(sent), 0)
        return self._missing_tokens > FRAMING_TOKENS and spare > (self._missing_tokens + more_tools) / 2

    def _is_too_small_for_history(self) -> bool:
        """Beyond its recorded text and tools, its first call took too few tokens to have had that history."""
        got = self.calls[0]
        room = (got.input_tokens or inf) - recorded_tokens(got) - tokens_in(as_text(got.read_tools()))
        return room + FRAMING_TOKENS < self._missing_tokens / 2

    @cached_property
    def _missing_tokens(self) -> float:
        return sum(tokens_in(m.text) for m, _ in self.conversation_in_run if m.text not in self.given.messages)


def _is_name(text: str) -> bool:
    """A word or two with a capital, or in a script that has none."""
    return 1 < len(text) < 40 and text[0].isalpha() and not text.islower()


def _user_speaks_after(step: Step, following: Step | None) -> bool:
    """The next call begins a new trace, or adds a turn of the user's to the same history."""
    if not (isinstance(step, ModelCall) and isinstance(following, ModelCall) and answers(step)):
        return False
    before, after = step.input.messages, following.input.messages
    goes_on = after[:2] == before[:2] and len(after) > len(before) and after[-1].role == "user"
    return goes_on or following.span.trace_id != step.span.trace_id


def _has_prompt(transcript: Transcript) -> bool:
    return any(message.role == "system" for message in transcript.messages)
