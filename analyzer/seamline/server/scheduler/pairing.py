"""Finding the stored traces that some joins pair with, reading only the joins that are near them in time.

A want pairs with the nearest earlier offer of its key. So a want's search back ends at the first offer of another
trace, and an offer's search forward ends once two other traces have made the same offer: after one, that trace's own
wants could still reach back past it.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from operator import attrgetter

from seamline.analysis.runs.joins import Join, pair_traces
from seamline.store.interface import DAY_NS, SECOND_NS
from seamline.store.work import JoinWindow, WorkQueue

Pair = tuple[str, str]

_FULL_REACH_NS = 7 * DAY_NS
# Most keys are used once or twice, and one look over the full reach answers for them all. If that finds too much,
# some key is in constant use, and then a short reach answers for it.
_REACHES_NS = [*(SECOND_NS * 16**power // 16 for power in range(6)), _FULL_REACH_NS]
_JOINS_PER_PROBE = 4
_SPARE_JOINS = 200
_LEAST_NS, _MOST_NS = -(1 << 63), (1 << 63) - 1

_at = attrgetter("at_ns")


def find_pairs(work: WorkQueue, joins: Sequence[Join], trace_ids: Sequence[str]) -> set[Pair]:
    """Every pair that involves one of these traces, whose `joins` have been saved."""
    pairs = {(join.trace_id, join.key) for join in [*joins, *work.linked_to(trace_ids)] if join.role == "links"}
    pairs |= _search(work, [join for join in joins if join.role in ("offers", "wants")])
    ours = set(trace_ids)
    return {pair for pair in pairs if pair[0] in ours or pair[1] in ours}


def _search(work: WorkQueue, probes: list[Join]) -> set[Pair]:
    if not probes:
        return set()
    too_many = _JOINS_PER_PROBE * len(probes) + _SPARE_JOINS
    found = work.joins_in(_windows(probes, _FULL_REACH_NS), too_many)
    if len(found) < too_many:
        return _answer(probes, found, _FULL_REACH_NS)[0]
    pairs: set[Pair] = set()
    for reach_ns in _REACHES_NS:
        answered, probes = _answer(probes, work.joins_in(_windows(probes, reach_ns)), reach_ns)
        pairs |= answered
        if not probes:
            break
    return pairs


def _span(probe: Join, reach_ns: int) -> tuple[int, int]:
    if probe.role == "offers":
        return probe.at_ns, min(probe.at_ns + reach_ns, _MOST_NS)
    return max(probe.at_ns - min(reach_ns, probe.within_ns), _LEAST_NS), probe.at_ns


def _windows(probes: Iterable[Join], reach_ns: int) -> list[JoinWindow]:
    windows: list[JoinWindow] = []
    for key, start_ns, end_ns, with_wants in sorted((p.key, *_span(p, reach_ns), p.role == "offers") for p in probes):
        if windows and (last := windows[-1]).key == key and start_ns <= last.end_ns:
            windows[-1] = JoinWindow(key, last.start_ns, max(end_ns, last.end_ns), with_wants or last.with_wants)
        else:
            windows.append(JoinWindow(key, start_ns, end_ns, with_wants))
    return windows


def _answer(probes: list[Join], found: list[Join], reach_ns: int) -> tuple[set[Pair], list[Join]]:
    """The pairs of the probes that this reach answers, and the probes that need a longer one."""
    by_key: dict[str, list[Join]] = defaultdict(list)
    # At one instant an offer comes before a want, and of two offers the greater trace id is the nearer.
    for join in sorted(found, key=lambda join: (join.at_ns, join.role, join.trace_id)):
        by_key[join.key].append(join)
    pairs: set[Pair] = set()
    unanswered = []
    for probe in probes:
        start_ns, end_ns = _span(probe, reach_ns)
        joins = by_key[probe.key]
        within = range(bisect_left(joins, start_ns, key=_at), bisect_right(joins, end_ns, key=_at))
        if probe.role == "offers":
            near, answered = _joins_until_superseded(probe, (joins[index] for index in within))
            pairs.update(pair for pair in pair_traces(near) if pair[1] == probe.trace_id)
        else:
            earlier = (joins[index] for index in reversed(within))
            others = (join for join in earlier if join.role == "offers" and join.trace_id != probe.trace_id)
            near = list(islice(others, 1))
            answered = bool(near) or reach_ns >= probe.within_ns
            pairs.update(pair_traces([probe, *near]))
        if not answered:
            unanswered.append(probe)
    return pairs, unanswered


def _joins_until_superseded(offer: Join, later: Iterable[Join]) -> tuple[list[Join], bool]:
    """The joins that bear on which wants take this offer, and whether those are all of them."""
    near, offering_traces = [offer], set()
    for join in later:
        if join.role == "wants":
            near.append(join)
        elif (join.at_ns, join.trace_id) > (offer.at_ns, offer.trace_id):
            near.append(join)
            offering_traces.add(join.trace_id)
            if len(offering_traces) == 2:
                return near, True
    return near, False
