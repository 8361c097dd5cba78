"""What a model call's recorded input says of itself: whose call it is, who spoke in it, and how many tokens it took."""

from collections.abc import Iterator, Sequence

from seamline.analysis.dialects.messages import Message, Transcript
from seamline.analysis.dialects.steps import ModelCall, Step

# Text takes about a token for four bytes, and at most twice that.
_BYTES_PER_TOKEN = 4


def dialogue(transcript: Transcript) -> list[Message]:
    return [m for m in transcript.messages if m.text and m.role in ("user", "assistant") and not m.relayed]


def is_uncut(transcript: Transcript) -> bool:
    """Its messages can be taken at their word, even if older ones or an image are missing."""
    return transcript.gap in (None, "partial", "evicted")


def tokens_in(text: str) -> float:
    return len(text.encode(errors="replace")) / _BYTES_PER_TOKEN


def recorded_tokens(call: ModelCall) -> float:
    return sum(tokens_in(str(part)) for m in call.input.messages for part in (m.text, *m.requests, *m.responses))


def answers(step: ModelCall) -> bool:
    """It replied in words, and asked for no tool."""
    return not step.error and step.output.complete and not step.output.requests


def is_aside(step: Step, following: Step | None) -> bool:
    """A call such as a summariser's: it has no tools, and the agent goes on under another prompt."""
    if not (isinstance(step, ModelCall) and isinstance(following, ModelCall) and answers(step)):
        return False
    own, agents = step.input, following.input
    return not step.tools_offered and own.complete and agents.complete and own.messages[:1] != agents.messages[:1]


def own_calls(steps: Sequence[Step]) -> Iterator[ModelCall]:
    pairs = zip(steps, [*steps[1:], None], strict=False)
    return (step for step, following in pairs if isinstance(step, ModelCall) and not is_aside(step, following))
