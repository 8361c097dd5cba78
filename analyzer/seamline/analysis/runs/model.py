"""A run: the traces of one piece of work, read as agents' turns."""

from dataclasses import dataclass, field

from seamline.analysis.dialects.steps import Step, ToolCall, Turn
from seamline.analysis.runs.conversations import EarlierTurns
from seamline.analysis.runs.invocations import Invocation
from seamline.analysis.runs.notes import Note
from seamline_collector.records import LogRecord, Span


@dataclass(eq=False, slots=True)
class Run:
    # The id of its earliest trace that has agent activity.
    id: str
    trace_ids: list[str]
    spans: list[Span]
    logs: list[LogRecord]
    # Every turn, delegates' included, in the order in which they began. Finding the handoffs fills this and `paused`.
    turns: list[Turn]
    start_ns: int
    end_ns: int
    service: str
    environment: str
    framework: str
    conversation_id: str | None = None
    # Every trace's root has arrived.
    ended: bool = False
    # No span's parent is missing.
    whole: bool = False
    # It stopped to ask a person and has not been resumed.
    paused: bool = False
    # No more spans are expected. Until then, something that has not happened may only be slow.
    settled: bool = False
    # Damage found and worked around, such as a cycle of parents or an exception in a dialect.
    warnings: list[str] = field(default_factory=list)
    invocations: list[Invocation] = field(default_factory=list)
    # The spans that declare a handoff, and the records that speak of one by its id.
    declarations: list[Span] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    # Tool calls whose names suggest that they pass work on.
    hinted_tools: set[ToolCall] = field(default_factory=set)
    earlier_turns: EarlierTurns | None = None

    @property
    def steps(self) -> list[tuple[Turn, Step]]:
        """Every model and tool call, with its turn, in time order."""
        pairs = [(turn, step) for turn in self.turns for step in turn.steps]
        return sorted(pairs, key=lambda pair: (pair[1].span.start_ns, pair[1].span.span_id))
