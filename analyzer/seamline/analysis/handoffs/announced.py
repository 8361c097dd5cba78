"""Finds transfers that an agent announced and never asked for."""

from collections.abc import Iterator

from seamline.analysis.dialects.names import core_of, name_key, names_in, target_in
from seamline.analysis.dialects.steps import ModelCall, ToolCall, Turn
from seamline.analysis.handoffs.model import UNKNOWN, Handoff, Ids
from seamline.analysis.language.claims import asked_agent
from seamline.analysis.language.signals import announced_receiver
from seamline.analysis.language.vocabulary import Vocabulary
from seamline.analysis.runs.model import Run


def find_announced(run: Run, handoffs: list[Handoff], vocabulary: Vocabulary, ids: Ids) -> Iterator[Handoff]:
    # Until the root arrives, the receiver may only be slow.
    if not run.ended:
        return
    senders = {handoff.sender_turn for handoff in handoffs if handoff.kind != "delegate" and not handoff.pause}
    agents = list(dict.fromkeys(turn.agent for turn in run.turns))
    last_start = max((turn.start_ns for turn in run.turns if turn.named), default=0)
    for turn in run.turns:
        last = turn.steps[-1] if turn.steps else None
        if turn in senders or not isinstance(last, ModelCall) or last.ended_in_request:
            continue
        if not turn.named and not _is_lone_agent(run, turn):
            continue
        # A delegate's last words go to its caller, which may well act on them, as may any agent that comes later.
        if turn.caller is not None or last_start > last.span.start_ns:
            continue
        words = last.output.text_of("assistant")
        if not words or last.output.requests or not last.output.complete:
            continue
        offered = {core_of(target): target for target in filter(None, map(target_in, last.tools_offered))}
        others = [agent for agent in agents if agent != turn.agent and core_of(agent) not in offered]
        receiver = announced_receiver(words, [*others, *offered.values()], vocabulary)
        if receiver is None and (receiver := _said_to_have_asked(words, last, vocabulary)) is None:
            continue
        # The agent's own name for the receiver, where it has one, keeps the phantom on its route.
        speaks_of_itself = core_of(receiver) == core_of(turn.agent) and core_of(receiver) not in offered
        receiver = offered.get(core_of(receiver), receiver)
        if not speaks_of_itself and not _has_record(run, turn, last, receiver):
            yield Handoff(
                id=ids.new(last.span, "announced"),
                kind="transfer",
                sender=turn.agent,
                receiver=receiver or UNKNOWN,
                delivery="announced",
                span=last.span,
                at_ns=last.span.end_ns,
                framework=turn.framework,
                sender_turn=turn,
                before=list(turn.steps),
                detail=words,
            )


def _said_to_have_asked(words: str, call: ModelCall, vocabulary: Vocabulary) -> str | None:
    """The agent in "I have asked the deployer to", if one of the speaker's tools would have done that."""
    if (named := asked_agent(words, vocabulary)) is None:
        return None
    for tool in call.tools_offered:
        agent = target_in(tool) or (tool.removeprefix("ask_") if tool.startswith("ask_") else "")
        if agent and name_key(named).startswith(core_of(agent)):
            return None if call.input.gap or any(one.name == tool for one in call.input.requests) else agent
    return None


def _is_lone_agent(run: Run, turn: Turn) -> bool:
    """With no name, only its use of tools shows an agent, and only with no other in the run is it the last."""
    return len(run.turns) == 1 and any(call.output.requests for call in turn.model_calls)


def _has_record(run: Run, turn: Turn, last: ModelCall, receiver: str) -> bool:
    """Whether something on record could be what the agent is speaking of."""
    name = core_of(receiver)
    for step in turn.steps:
        if isinstance(step, ToolCall) and (step.hands_off or (step in run.hinted_tools and not step.error)):
            return True
    own_calls = {request.call_id for step in turn.model_calls for request in step.output.requests}
    return any(
        request.call_id not in own_calls and name in names_in(request.name, request.arguments)
        for request in last.input.requests
    ) and not any(core_of(other.agent) == name for other in run.turns)
