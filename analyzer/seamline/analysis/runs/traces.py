"""Reads each trace on its own, as far as is needed to know which run it belongs to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import msgspec

from seamline.analysis.dialects.compiled import ParsedSpan
from seamline.analysis.dialects.detection import Dialects
from seamline.analysis.dialects.names import name_key
from seamline.analysis.dialects.nodes import Node, build_tree
from seamline.analysis.language.schema import FIELDS
from seamline.analysis.language.vocabulary import Vocabulary
from seamline.analysis.runs.continuations import RESUME_WINDOW, find_continuations, find_links, make_key
from seamline.analysis.runs.conversations import Conversations, EarlierTurns
from seamline.analysis.runs.exchanges import Exchange, Opening, read_opening
from seamline.analysis.runs.invocations import Invocation
from seamline.analysis.runs.joins import Join, trace_id_for
from seamline.analysis.runs.notes import Note, declared_in, find_declarations, find_notes, is_follow_up
from seamline.analysis.runs.span_tree import find_invocations
from seamline.analysis.runs.tree_repairs import repair_tree
from seamline.analysis.runs.visit_joins import visit_joins
from seamline_collector.records import Batch, LogRecord, Span

# The years 2000 to 2099. A time given in seconds, milliseconds or microseconds falls in 1970.
_EARLIEST_NS, _LATEST_NS = 946_684_800 * 10**9, 4_102_444_800 * 10**9
# Machines whose clocks are kept in step differ by much less.
_SKEW_NS = 10**9


@dataclass(eq=False, slots=True)
class Trace:
    id: str
    spans: list[Span]
    logs: list[LogRecord]
    start_ns: int
    end_ns: int
    joins: list[Join] = field(default_factory=list)
    has_agents: bool = False
    # Its root has arrived.
    ended: bool = False
    # No span's parent is missing.
    whole: bool = False
    conversation_id: str | None = None
    # What it adds to its conversation, and for a run's first such trace, what came before. See `add_earlier_turns`.
    opening: Opening | None = None
    earlier_turns: EarlierTurns | None = None
    declarations: list[Span] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    parsed_spans: dict[Node, ParsedSpan] = field(default_factory=dict)
    _invocations: list[Invocation] | None = None

    def take_invocations(self) -> list[Invocation]:
        """Invocations for the caller to keep and change. A trace may be assembled into a run many times."""
        invocations, self._invocations = self._invocations, None
        return find_invocations(self.parsed_spans) if invocations is None else invocations


def read_traces(
    batch: Batch, dialects: Dialects, on_trace: Callable[[str], object] = str, vocabulary: Vocabulary | None = None
) -> list[Trace]:
    """The batch's traces in order of id, whatever the order and repetition of its records.

    `on_trace` is told each id just before that trace is read. With no `vocabulary`, no `opening` is read.
    """
    spans: dict[str, dict[str, Span]] = defaultdict(dict)
    logs: dict[str, list[LogRecord]] = defaultdict(list)
    for span in batch.spans:
        spans[span.trace_id].setdefault(span.span_id, span)
    for log in batch.logs:
        if trace_id := trace_id_for(log):
            logs[trace_id].append(log)
    traces = []
    for trace_id in sorted(spans.keys() | logs.keys()):
        on_trace(trace_id)
        traces.append(
            _read_trace(trace_id, list(spans[trace_id].values()), _distinct(logs[trace_id]), dialects, vocabulary)
        )
    return traces


def looks_back_from(exchanges: Iterable[Exchange], traces: int) -> Exchange | None:
    """The first of a run's exchanges, unless one agent works alone in it, and so nothing can be lost."""
    first = min(exchanges, key=lambda exchange: (exchange.at_ns, exchange.trace_id), default=None)
    return first if first and (first.may_hand_off or traces > 1) else None


def add_earlier_turns(run: Sequence[Trace], conversations: Conversations) -> None:
    first = looks_back_from((trace.opening.exchange for trace in run if trace.opening), len(run))
    for trace in run:
        if trace.opening and trace.opening.exchange is first:
            trace.earlier_turns = conversations.earlier_turns(trace.opening)


def _distinct(logs: list[LogRecord]) -> list[LogRecord]:
    if len(logs) < 2:
        return logs
    by_content = {(log.time_ns, msgspec.json.encode(log)): log for log in logs}
    return [by_content[key] for key in sorted(by_content)]


def _read_trace(
    trace_id: str, spans: list[Span], logs: list[LogRecord], dialects: Dialects, vocabulary: Vocabulary | None
) -> Trace:
    spans.sort(key=lambda span: (span.start_ns, span.span_id))
    start_ns = spans[0].start_ns if spans else logs[0].time_ns
    end_ns = max(span.end_ns for span in spans) if spans else logs[-1].time_ns
    trace = Trace(trace_id, spans, logs, start_ns, end_ns)
    records: list[Span | LogRecord] = [*spans, *logs]
    trace.warnings = list(dict.fromkeys(warning for record in records for warning in record.warnings))
    nodes = build_tree(spans, logs, trace.warnings)
    trace.warnings += _find_damage(nodes)
    rooted = [node.missing_parent is None for node in nodes if node.parent is None]
    trace.ended = any(rooted) or not spans
    trace.whole = all(rooted)
    trace.declarations = find_declarations(spans)
    trace.notes = find_notes(spans, logs)
    trace.joins = list(_declared_joins(trace))
    trace.has_agents = bool(trace.declarations)
    try:
        _read_steps(trace, nodes, dialects)
        if vocabulary and trace.conversation_id and trace._invocations:
            trace.opening = read_opening(trace._invocations, trace.conversation_id, vocabulary)
    except Exception as error:  # One emitter's oddity must not stop the others from being read.
        trace.parsed_spans, trace._invocations, trace.has_agents = {}, [], True
        trace.warnings.append(f"trace {trace_id} could not be read: {type(error).__name__}")
    return trace


def _read_steps(trace: Trace, nodes: list[Node], dialects: Dialects) -> None:
    trace.parsed_spans = dialects.read(nodes)
    repair_tree(trace.parsed_spans)
    trace._invocations = invocations = find_invocations(trace.parsed_spans)
    links = dict.fromkeys(find_links(trace.spans, invocations))
    trace.joins += links
    if not invocations:
        return
    trace.has_agents = True
    # The outermost span's ids, since a delegate may have a conversation of its own.
    outer = [parsed for node, parsed in trace.parsed_spans.items() if node.parent is None or parsed.kind != "none"][:4]
    trace.conversation_id = next(filter(None, (each.reader.conversation(each.node) for each in outer)), None)
    correlation = trace.conversation_id or next(filter(None, (r.reader.correlation(r.node) for r in outer)), None)
    trace.joins += dict.fromkeys(find_continuations(invocations, correlation, linked=bool(links)))


def _declared_joins(trace: Trace) -> Iterator[Join]:
    own = {str(span.attributes["handoff.id"]) for span in trace.declarations if "handoff.id" in span.attributes}
    for declared_id in sorted(own):
        yield Join(trace.id, "offers", make_key("declared", declared_id), trace.start_ns)
    latest = {str(note.attributes["id"]): note.time_ns for note in trace.notes}
    for declared_id, at_ns in latest.items():
        if declared_id not in own:
            yield Join(trace.id, "wants", make_key("declared", declared_id), at_ns, RESUME_WINDOW)
    yield from dict.fromkeys([*_follow_up_joins(trace), *visit_joins(trace.id, trace.notes)])


def _follow_up_joins(trace: Trace) -> Iterator[Join]:
    """For a later span that repeats the receiver. One that states a handoff in full stands alone, whatever its id."""
    opened = set()
    for span in trace.declarations:
        declared = declared_in(span.attributes)
        if "id" not in declared:
            continue
        key = make_key("opened", f"{declared['id']} to {name_key(str(declared['receiver']))}")
        if not is_follow_up(declared) or not declared.keys().isdisjoint(FIELDS):
            opened.add(key)
            yield Join(trace.id, "offers", key, trace.start_ns)
        elif key not in opened:
            yield Join(trace.id, "wants", key, span.start_ns, RESUME_WINDOW)


def _find_damage(nodes: Sequence[Node]) -> Iterator[str]:
    """Signs that clocks or text are unsound. The spans stay as they are, and the run carries a warning."""
    if any(node.span.start_ns < _EARLIEST_NS or node.span.end_ns >= _LATEST_NS for node in nodes):
        yield "some spans are dated before 2000 or after 2099; check the sender's clock and its unit of time"
    elif any(node.parent and node.parent.span.start_ns - node.span.start_ns > _SKEW_NS for node in nodes):
        yield "some spans start over a second before their parent; with clock skew, steps may be read out of order"
    if any(map(_holds_nul, nodes)):
        yield "some names or values hold NUL characters"


def _holds_nul(node: Node) -> bool:
    for value in node.attributes.values():
        if isinstance(value, str) and "\0" in value:
            return True
    return "\0" in node.span.name
