"""Turns "so many false alerts a week, over everything watched" into a significance level for each test."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, exp

from seamline.alerts.spikes.series import MIN_VETOES
from seamline.alerts.spikes.tails import binomial_tail
from seamline.analysis.rules.alerts import Spike

WEEK = 7 * 86400
# The quick test looks for a healthy route's rate at least tripling within this many seconds.
QUICK_WINDOW = 300
_HEALTHY = 0.08
_QUICK_FACTOR = 3
# With fewer handoffs in its window the quick test has little power, so it gets a smaller share.
_QUICK_HANDOFFS = 100
# The shares of the budget. New routes' part is spent once in a route's life, not every week.
_QUICK, _ANY_LENGTH, _NEW_ROUTE = 0.8, 0.15, 0.05
# Overlapping looks are not independent. These are how many independent ones they amount to on steady traffic
# evaluated every 10 seconds; benchmarks/alerts_simulation.py checks the result. An evaluation that has news of a
# route tries every stretch up to now, so it is worth several looks whether it brought one handoff or many.
_EVALUATION_SECONDS = 10
_LOOKS_PER_QUICK_WINDOW = 5
_LOOKS_PER_EVALUATION = 3
# A small installation does not spend its whole budget just because it may.
_LOOSEST = 2e-5
_LOOSEST_FOR_NEW_ROUTE = 1e-3


def quick_floor(usual: float, min_rise: float) -> float | None:
    """The rate that the quick test looks for, or None on a route that is not healthy enough for it."""
    return max(_QUICK_FACTOR * usual, usual + 2 * min_rise) if usual < _HEALTHY else None


def _quick_share(per_second: float) -> float:
    return min(1.0, per_second * QUICK_WINDOW / _QUICK_HANDOFFS) ** 2


@dataclass(frozen=True)
class Levels:
    """A Bonferroni split. As in Tarone's variant, a series that chance cannot trip takes no share."""

    new_route: float = _LOOSEST_FOR_NEW_ROUTE
    _quick: float = _LOOSEST
    _weekly_per_series: float = 1.0

    @classmethod
    def share_out(cls, spike: Spike, routes: int, watched: Iterable[tuple[float, float, bool]]) -> "Levels":
        """`watched` has each series' handoffs a second, its usual rate, and whether it gets the quick test."""
        noisy, quick_shares = 0, 0.0
        for per_second, usual, quick in watched:
            noisy += 0 < usual < 1
            floor = quick_floor(usual, spike.min_rise)
            if quick and floor is not None:
                handoffs = ceil(per_second * QUICK_WINDOW)
                chance = binomial_tail(max(MIN_VETOES, ceil(floor * handoffs)), handoffs, usual)
                quick_shares += min(_quick_share(per_second), chance / _LOOSEST)
        budget = spike.false_alerts_per_week
        quick_looks = max(quick_shares, 1) * _LOOKS_PER_QUICK_WINDOW * WEEK / QUICK_WINDOW
        return cls(
            min(_LOOSEST_FOR_NEW_ROUTE, budget * _NEW_ROUTE / max(routes, 1)),
            min(_LOOSEST, budget * _QUICK / quick_looks),
            budget * _ANY_LENGTH / max(noisy, 1),
        )

    def quick(self, per_second: float) -> float:
        return self._quick * _quick_share(per_second)

    def any_length(self, per_second: float) -> float:
        evaluations = WEEK / _EVALUATION_SECONDS * (1 - exp(-per_second * _EVALUATION_SECONDS))
        return min(_LOOSEST, self._weekly_per_series / max(1.0, evaluations * _LOOKS_PER_EVALUATION))
