"""What a scorer asks of a store: claim traces, read them, and write results under the claim.

A trace *waits* from the arrival of a record until a scorer settles it, and waiting survives any stop. A *group* is
the set of traces that were last scored together; one with agent activity is a run. Any number of claims may be open
at once, and a trace is in at most one.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from seamline.analysis.results.runs import RunResult
from seamline.analysis.results.verdicts import Verdict
from seamline.analysis.runs.exchanges import Exchange
from seamline.analysis.runs.joins import Join
from seamline.store.interface import Origin
from seamline_collector.records import Span

# A run of this size is claimed apart from smaller ones, so that they never wait for it.
LARGE_BYTES = 4 << 20
CLAIM_BYTES = 6 << 20
# Added to the size of each record, for the objects that it becomes.
RECORD_BYTES = 500
# Taken for each record of format 1, which kept no sizes. Too much only makes claims smaller.
UNMEASURED_BYTES = 20_000
ISOLATE_AFTER = 2

_REMOTE_PARENT = 0x300
_URGENCY: dict[Origin | None, int] = {None: 0, "rescore": 1, "import": 2, "live": 3}


def more_urgent(one: Origin | None, other: Origin | None) -> Origin | None:
    return one if _URGENCY[one] >= _URGENCY[other] else other


class ClaimLost(Exception):
    """The claim's traces have passed to someone else. Nothing was written; drop the work and claim again."""


@dataclass(frozen=True, slots=True)
class Membership:
    """The group that a trace was last scored in."""

    # The least of its trace ids.
    id: str
    traces: int
    # When its first record arrived. Its results are filed, and aged, by this time.
    first_ns: int
    run_id: str | None
    # It reached the limit on a run's size, so no other trace may join it.
    full: bool = False


@dataclass(frozen=True, slots=True)
class Plan:
    """What a scorer notes about a waiting trace for the next one. A store may forget it, which costs one analysis."""

    # New records are not worth reading before this time. A trace's first root sets it to zero.
    read_ns: int | None = None
    # Its root has arrived, or its run has paused.
    ended: bool = False
    # The size of its whole run.
    run_bytes: int = 0
    # The version of the rules under which its stored results need only be marked as settled. New records clear it.
    final: str | None = None
    # Someone is waiting for its results.
    hurry: bool = False


@dataclass(frozen=True, slots=True)
class TraceState:
    id: str
    spans: int
    logs: int
    # Of its records as JSON, with RECORD_BYTES for each.
    size: int
    first_ns: int
    last_ns: int
    # Why it waits, or None if it is settled.
    waiting: Origin | None
    group: Membership | None = None
    # Its group is settled and has lost content to retention, so it must be left as it is.
    frozen: bool = False
    plan: Plan = Plan()
    # How often in a row scoring it failed, or stopped the process. The first stop may go uncounted.
    failures: int = 0
    # Another claim has it.
    busy: bool = False

    def __hash__(self) -> int:
        return hash(self.id)


@dataclass(frozen=True, slots=True)
class Arrival:
    """What one commit adds to one trace."""

    arrived_ns: int
    spans: int
    logs: int
    # Of the new records as JSON.
    bytes: int
    # None if the trace is frozen.
    origin: Origin | None
    # One of the spans has no parent in this trace's service, so the trace has probably ended.
    has_root: bool

    @property
    def size(self) -> int:
        return self.bytes + RECORD_BYTES * (self.spans + self.logs)


def is_root(span: Span) -> bool:
    return span.parent_span_id is None or span.flags & _REMOTE_PARENT == _REMOTE_PARENT


def weight_of(size: int, plan: Plan) -> int:
    """How many bytes a trace's next scoring will read."""
    return RECORD_BYTES if plan.final else max(size, plan.run_bytes)


def fill_claim(due: Iterable[TraceState], room: int) -> list[TraceState]:
    """The first of the due traces, up to about `room` bytes. Those that have failed are kept apart, and then alone."""
    taken: list[TraceState] = []
    for trace in due:
        if taken and trace.failures != taken[0].failures:
            break
        taken.append(trace)
        room -= weight_of(trace.size, trace.plan)
        if room <= 0 or trace.failures >= ISOLATE_AFTER:
            break
    return taken


@dataclass(frozen=True, slots=True)
class Claim:
    # The fencing token: a write under a claim that has ended is refused.
    token: int
    traces: list[TraceState]


@dataclass(frozen=True, slots=True)
class JoinWindow:
    """The offers, and perhaps the wants, of one key between two times, both included."""

    key: str
    start_ns: int
    end_ns: int
    with_wants: bool


@dataclass(slots=True)
class GroupResults:
    """A group's new results, which replace those of every group that its traces were in."""

    traces: Sequence[TraceState]
    # None if it has no agent activity.
    result: RunResult | None
    origin: Origin
    # When to claim it again, or None if it is settled.
    again_ns: int | None
    full: bool = False
    plan: Plan = field(default_factory=Plan)
    # If its verdicts may quote earlier runs, when the first of those traces arrived.
    quotes_from_ns: int | None = None

    def membership(self) -> Membership:
        first_ns = min(trace.first_ns for trace in self.traces)
        run_id = self.result.id if self.result else None
        return Membership(min(trace.id for trace in self.traces), len(self.traces), first_ns, run_id, self.full)


@dataclass(frozen=True, slots=True)
class NextState:
    """What a trace becomes, unless it has gained records since it was read."""

    trace: TraceState
    origin: Origin | None
    group: Membership | None
    # When to claim it again, or None to stop waiting.
    again_ns: int | None
    plan: Plan


def runs_of(traces: Iterable[TraceState]) -> dict[str, int]:
    """The ids of their stored runs, with the time under which each is filed."""
    return {trace.group.run_id: trace.group.first_ns for trace in traces if trace.group and trace.group.run_id}


@dataclass(slots=True)
class Outcome:
    scored: list[GroupResults] = field(default_factory=list)
    # The traces of whole groups, whose stored results are now settled as they stand.
    confirmed: list[TraceState] = field(default_factory=list)
    # Traces whose stored results stay as they are, with the time to claim each again.
    postponed: list[tuple[TraceState, int, Plan]] = field(default_factory=list)

    def next_states(self) -> list[NextState]:
        states = [NextState(t, t.waiting, t.group, again_ns, plan) for t, again_ns, plan in self.postponed]
        states += [NextState(t, t.waiting, t.group, None, Plan()) for t in self.confirmed]
        for scored in self.scored:
            group, plan = scored.membership(), Plan() if scored.again_ns is None else scored.plan
            states += [NextState(t, scored.origin, group, scored.again_ns, plan) for t in scored.traces]
        return states


@dataclass(frozen=True, slots=True)
class Settled:
    """A verdict that settled for the first time, or settled again with other statuses or defects."""

    verdict: Verdict
    origin: Origin
    first: bool


@dataclass(frozen=True, slots=True)
class Backlog:
    # Records that have arrived or been requeued, and that no scorer has looked at yet.
    records: int = 0
    # When the trace that has been due the longest became due.
    due_since_ns: int | None = None
    # All the traces that are not settled, due or not.
    waiting_traces: int = 0
    # The size of the live traces that have such records, none counted as more than LARGE_BYTES.
    live_bytes: int = 0


class WorkQueue(ABC):
    @abstractmethod
    def claim(self, now_ns: int, room: int = CLAIM_BYTES, *, large: bool = False) -> Claim | None:
        """Take the large or the small traces that are due, longest due first, by `fill_claim`. None if none is due.

        A trace is due at the time that the last outcome set. New records bring that forward to their arrival, or to
        its plan's `read_ns` if that is later. After a restart it may be due early.
        """

    @abstractmethod
    def hold(self, claim: Claim, trace_ids: Collection[str]) -> list[TraceState]:
        """Those of these traces that exist. The claim is extended to all that are not `busy`."""

    @abstractmethod
    def members(self, groups: Collection[Membership]) -> list[str]:
        """The ids of the traces in these groups."""

    @abstractmethod
    def save_joins(self, claim: Claim, joins: Mapping[TraceState, Sequence[Join]]) -> list[TraceState]:
        """Replace these traces' joins, and return the traces for which that changed any.

        They are visible on return, so of two racing scorers one sees the other's.
        """

    @abstractmethod
    def joins_in(self, windows: Sequence[JoinWindow], limit: int | None = None) -> list[Join]:
        """The joins in any of the windows, which do not overlap; any `limit` of them if there are more."""

    @abstractmethod
    def linked_to(self, trace_ids: Collection[str]) -> list[Join]:
        """The links that point at these traces."""

    @abstractmethod
    def exchanges_from(self, starts: Mapping[str, int], count: int, *, later: bool = False) -> list[Exchange]:
        """For each conversation's key, the `count` exchanges that are nearest before its time, or after it."""

    @abstractmethod
    def finish(self, claim: Claim, outcome: Outcome, now_ns: int) -> list[Settled]:
        """Write the outcome in one transaction and end the claim, or raise ClaimLost.

        A trace that has gained records since its state was read stays due. A verdict that settles as it did before
        keeps its `settled_at` and `origin`, and is not returned.
        """

    @abstractmethod
    def release(self, claim: Claim, failed: Collection[str] = ()) -> None:
        """End the claim with nothing written, and count a failure against the traces named. Never raises."""

    @abstractmethod
    def wake(self) -> None:
        """Make every waiting trace due and in a hurry, unless its results are final."""

    @abstractmethod
    def requeue(self, after_ns: int, until_ns: int, traces: int) -> tuple[int, int | None]:
        """Queue for rescoring about `traces` traces, in order of first arrival within (after, until].

        Returns how many, and the `after_ns` of the next call, or None at the end. Frozen traces are left out.
        A claim that has one of them ends, since it may be scoring under older rules or answers.
        """

    @abstractmethod
    def requeue_traces(self, trace_ids: Collection[str]) -> None:
        """Queue these traces for rescoring. Those that are frozen or not stored are left out."""

    @abstractmethod
    def backlog(self, now_ns: int) -> Backlog:
        """Quick enough to ask before every request."""

    @abstractmethod
    def caught_up(self, due_by_ns: int) -> bool:
        """Whether all that was due by then has been finished, and all that had arrived and is in a hurry."""

    def shared(self) -> bool:
        """Whether scorers in other processes are running."""
        return False
