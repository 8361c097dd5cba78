"""Puts joined traces together as one run."""

from collections.abc import Sequence

from seamline.analysis.dialects.nodes import environment_of, service_of
from seamline.analysis.runs.calls import complete_tool_calls, recover_replies, stand_in_for_model_calls
from seamline.analysis.runs.model import Run
from seamline.analysis.runs.repairs import drop_people, nest_delegates, order_invocations, split_by_prompt
from seamline.analysis.runs.routers import name_routers
from seamline.analysis.runs.traces import Trace


def assemble_run(traces: Sequence[Trace], *, settled: bool) -> Run | None:
    """None if the traces hold no agent activity."""
    traces = sorted(traces, key=lambda trace: (trace.start_ns, trace.id))
    first = next((trace for trace in traces if trace.has_agents), None)
    if first is None:
        return None
    invocations = [invocation for trace in traces if trace.has_agents for invocation in trace.take_invocations()]
    invocations.sort(key=lambda invocation: invocation.start_ns)
    whole = all(trace.whole for trace in traces)
    # Until then, the spans that name the agents may be on their way.
    if whole or settled:
        name_routers(invocations)
        invocations = split_by_prompt(invocations)
    invocations = nest_delegates(order_invocations(drop_people(invocations)))
    stand_in_for_model_calls(invocations)
    recover_replies(invocations)
    complete_tool_calls(invocations)
    opening = next((invocation for invocation in invocations if invocation.parent is None), None)
    origin = opening.span if opening else (first.declarations or first.spans)[0]
    return Run(
        id=first.id,
        trace_ids=[trace.id for trace in traces],
        spans=[span for trace in traces for span in trace.spans],
        logs=[log for trace in traces for log in trace.logs],
        turns=[],
        start_ns=traces[0].start_ns,
        end_ns=max(trace.end_ns for trace in traces),
        service=service_of(origin),
        environment=environment_of(origin),
        framework=opening.parsed.framework if opening else "declared" if first.declarations else "unknown",
        conversation_id=next((trace.conversation_id for trace in traces if trace.conversation_id), None),
        earlier_turns=next((trace.earlier_turns for trace in traces if trace.earlier_turns), None),
        ended=all(trace.ended for trace in traces),
        whole=whole,
        settled=settled,
        warnings=list(dict.fromkeys(warning for trace in traces for warning in trace.warnings)),
        invocations=invocations,
        declarations=[span for trace in traces for span in trace.declarations],
        notes=sorted((note for trace in traces for note in trace.notes), key=lambda note: note.time_ns),
        hinted_tools={
            mark.tool for invocation in invocations for mark in invocation.marks if mark.kind == "hint" and mark.tool
        },
    )
