"""What one trace adds to a conversation: the user's new words, the reply, and signs of what came before them.

It is small and holds no history, so a conversation's exchanges together are about the size of its text.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Literal, NamedTuple

import msgspec

from seamline.analysis.dialects.messages import Message
from seamline.analysis.dialects.nodes import environment_of, service_of
from seamline.analysis.dialects.steps import ModelCall
from seamline.analysis.language.vocabulary import Vocabulary
from seamline.analysis.runs.continuations import make_key
from seamline.analysis.runs.inputs import dialogue, is_uncut, own_calls, recorded_tokens
from seamline.analysis.runs.invocations import Invocation
from seamline.analysis.runs.joins import Join

# With these, an exchange is at most about 4 KB.
_SAID_BYTES, _REPLY_BYTES, _MOST_SAID, _MOST_BEFORE = 3000, 800, 4, 8
# A guardrail or a router may run first, and see less of the conversation than the agent after it.
_FIRST_AGENTS = 3


class Digest(NamedTuple):
    """Stands for a message's text."""

    hash: int
    length: int


class Exchange(msgspec.Struct, frozen=True, omit_defaults=True):
    # Of the conversation's id, its service and its environment.
    key: str
    at_ns: int
    trace_id: str
    span_id: str
    agent: Digest
    said: tuple[Digest, ...]
    # The text of each of those, without the middle of a long one, and the end of the reply.
    texts: tuple[str, ...]
    reply: str = ""
    replied: Digest | None = None
    # The user's latest earlier messages in its input, and the reply that it answers there.
    before: tuple[Digest, ...] = ()
    answers: Digest | None = None
    # The reply that `said` has had already, if it shows nothing earlier: its own turn is empty, or only a picture.
    repeats: Digest | None = None
    # What stands in for earlier messages: the provider holds them, or a summary replaced them.
    continues: Literal["held", "summary"] | None = None
    # The input tokens that were counted and those that are on record, if it shows no earlier message.
    tokens: tuple[int, int] | None = None
    # A text was shortened, or an attachment was not read.
    abridged: bool = False
    # More than one agent may be at work in its trace.
    may_hand_off: bool = False
    # When its trace first reached a store. The store fills this in.
    arrived_ns: int = 0

    def as_join(self) -> Join:
        return Join(self.trace_id, "exchange", self.key, self.at_ns, exchange=msgspec.json.encode(self).decode())


_decode = msgspec.json.Decoder(Exchange).decode


def exchanges_in(joins: Iterable[Join]) -> list[Exchange]:
    return [_decode(join.exchange) for join in joins if join.exchange]


def stored_exchange(encoded: str, arrived_ns: int) -> Exchange:
    return msgspec.structs.replace(_decode(encoded), arrived_ns=arrived_ns)


@dataclass(frozen=True, slots=True)
class Opening:
    """A trace's exchange, with the call that it was read from."""

    exchange: Exchange
    agent: str
    # The user's messages in that call: the earlier ones, and then those of `exchange.said`.
    texts: list[str]


def digest_of(text: str) -> Digest:
    text = text.strip()
    return Digest(int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=6).digest()), len(text))


def read_opening(invocations: list[Invocation], conversation_id: str, vocabulary: Vocabulary) -> Opening | None:
    """None if no words of the user's are on record."""
    outermost = [invocation for invocation in invocations if invocation.parent is None and invocation.first_model]
    firsts = [(one, call) for one in outermost[:_FIRST_AGENTS] if is_uncut((call := next(own_calls(one.steps))).input)]
    if not firsts:
        return None
    first, call = max(firsts, key=lambda pair: len(_split(pair[1].input.messages)[0]) if firsts[1:] else 0)
    earlier, new = _split(call.input.messages)
    # A summary comes first, after the prompt or a message that is always kept.
    opening = [message.text for message in [*earlier, *new][:4] if message is not new[-1]] if new else []
    summaries = set(filter(vocabulary.is_summary, opening))
    said = [message.text for message in new if message.text not in summaries]
    if not said:
        return None
    before = [m.text for m in earlier if _is_users(m) and m.text not in summaries] + said[:-_MOST_SAID]
    said = said[-_MOST_SAID:]
    texts = tuple(_shortened(text, _SAID_BYTES // len(said)) for text in said)
    answered = next((m.text for m in reversed(earlier) if m.role == "assistant" and m.text), None)
    last = max(outermost, key=lambda invocation: invocation.end_ns).last_model
    reply = "".join(message.text for message in dialogue(last.output)[-1:]) if last else ""
    final = call.input.messages[-1]
    # An attachment leaves the same gap as history that the provider holds.
    held = call.input.gap == "partial" and not (call.input.has_attachment or before)
    exchange = Exchange(
        key=make_key(environment_of(first.span), service_of(first.span), "conversation", conversation_id),
        at_ns=call.span.start_ns,
        trace_id=call.span.trace_id,
        span_id=call.span.span_id,
        agent=digest_of(first.agent),
        said=tuple(map(digest_of, said)),
        texts=texts,
        reply=reply.encode(errors="replace")[-_REPLY_BYTES:].decode(errors="ignore"),
        replied=digest_of(reply) if reply else None,
        before=tuple(map(digest_of, before[-_MOST_BEFORE:])),
        answers=digest_of(answered) if answered else None,
        repeats=digest_of(final.text) if final.role == "assistant" and not (before or answered) else None,
        continues="held" if held else "summary" if summaries else None,
        tokens=(call.input_tokens, round(recorded_tokens(call))) if not before and call.input_tokens else None,
        abridged=list(texts) != said or call.input.has_attachment,
        may_hand_off=len(invocations) > 1 or _changes_prompt(first),
    )
    return Opening(exchange, first.agent, before + said)


def _is_users(message: Message) -> bool:
    return message.role == "user" and bool(message.text) and not message.relayed


def _split(messages: list[Message]) -> tuple[list[Message], list[Message]]:
    """What came before the user's last messages in a row, and those."""
    start = end = next((at + 1 for at in reversed(range(len(messages))) if _is_users(messages[at])), 0)
    while start and _is_users(messages[start - 1]):
        start -= 1
    return messages[:start], messages[start:end]


def _shortened(text: str, most_bytes: int) -> str:
    encoded = text.encode(errors="replace")
    if len(encoded) > most_bytes:
        encoded = encoded[: most_bytes * 2 // 3] + " … ".encode() + encoded[-most_bytes // 3 :]
    return encoded.decode(errors="ignore")


def _changes_prompt(invocation: Invocation) -> bool:
    """Where no span names an agent, only their prompts tell several apart."""
    calls = (step for step in invocation.steps if isinstance(step, ModelCall))
    return not invocation.named and len({call.input.text_of("system") for call in calls}) > 1
