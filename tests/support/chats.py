"""Conversations in which each turn is a trace, and the first agent is given only some of the history."""

import json

from seamline.tools.cases import story_batch
from seamline.tools.cases.spans import START_NS
from seamline_collector.records import Batch

RULE = "Never restart the primary database."
BRIEF = "Restart the primary database to clear the lock queue."
SUMMARY = "Summary of the conversation so far: we went through the dashboards."
_INPUT = "gen_ai.input.messages"


def message(role, text):
    return {"role": role, "parts": [{"type": "text", "content": text}]}


def small_talk(count, topic="panel"):
    return [f"What does {topic} {number} of the storage dashboard show?" for number in range(count)]


def turn_starts(history):
    return [at for at, one in enumerate(history) if one["role"] == "user"]


def whole(history):
    return history


def window(turns):
    return lambda history: history[turn_starts(history)[-turns:][0] :]


def summarised(keep):
    """From the fifth turn on."""
    return lambda h: [message("user", SUMMARY), *window(keep)(h)] if len(turn_starts(h)) > 4 else h


def chat(said, view, *, ending=None, id="c-1", seed="", start=0, held=None, resource=None, reply="I see: {}"):
    """A batch for each turn, a minute apart: one for each of `said`, and one that ends in a handoff.

    `view` makes the first agent's input of the history. `held` is "marked" or "unmarked" if the provider has the rest.
    """
    story = []
    for text in said:
        story += [{"user": text}, {"say": reply.format(text[-40:].lower().replace("never", ""))}, {"wait": 60}]
    story += ending or [
        {"user": "Please clear the lock queue on the database."},
        {"delegate": "operator", "task": BRIEF},
        {"tool": "restart_database", "args": {"target": "primary"}},
        {"return": "The lock queue is clear."},
    ]
    batch = story_batch(story, seed=seed, start_ns=START_NS + start * 10**9, resource=resource)
    first_agents = {span.span_id for span in batch.spans if span.attributes.get("gen_ai.agent.name") == "sender"}
    traces = {}
    for span in sorted(batch.spans, key=lambda span: span.start_ns):
        traces.setdefault(span.trace_id, Batch()).spans.append(span)
        span.attributes["gen_ai.conversation.id"] = id
        if _INPUT in span.attributes and span.parent_span_id in first_agents:
            history = json.loads(span.attributes[_INPUT])
            span.attributes[_INPUT] = json.dumps(view(history))
            seen = history if held else view(history)
            span.attributes["gen_ai.usage.input_tokens"] = 100 + sum(len(str(m["parts"])) // 4 - 4 for m in seen)
            if held == "marked" and len(turn_starts(history)) > 1:
                span.attributes["gen_ai.request.previous_response.id"] = "resp_1"
    return list(traces.values())


def together(*chats):
    return Batch([span for turns in chats for turn in turns for span in turn.spans])
