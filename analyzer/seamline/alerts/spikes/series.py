"""One check's vetoes on one route: its usual rate, the moments at which a rise may have begun, and recovery."""

from math import log

from msgspec import Struct

from seamline.alerts.spikes.tails import binomial_tail, fisher_tail

# Fewer vetoes than this are an anecdote, whatever their p-value.
MIN_VETOES = 5
# A route's first handoffs are its past: there is nothing earlier to compare them with.
_MIN_PAST = 10
# Forgetting stops here, or a route with one handoff a day would have no past.
_KEPT_PAST = 200
_DWARFS = 10
# Under three standard deviations no level in use can be met, so the exact test is skipped.
_WORTH_TESTING = 3**2
# The log-likelihood ratio for "usual again" that ends a spike: 20 healthy handoffs after a total break.
_RECOVERED = 10.0
# Recovery is judged against at most this share of the way from usual to 100%, so a half fix is not one.
_STILL_BAD = 0.4
# What dismissals leave of a spike is still one if its p-value is at most this.
_STILL_SURPRISING = 1e-3


class Stretch(Struct, array_like=True):
    """Consecutive handoffs. The counts are fractional once they have been partly forgotten."""

    handoffs: float = 0
    vetoes: float = 0
    # When the handoff before it happened, and its own first one.
    after: float = 0
    since: float = 0

    def add(self, other: "Stretch") -> None:
        self.handoffs += other.handoffs
        self.vetoes += other.vetoes

    def forget(self, kept: float) -> None:
        if self.handoffs > _KEPT_PAST:
            kept = max(kept, _KEPT_PAST / self.handoffs)
            self.handoffs *= kept
            self.vetoes *= kept

    @property
    def rate(self) -> float:
        return self.vetoes / self.handoffs if self.handoffs else 0.0


class Surge(Struct):
    """A spike in progress. While there is one, the usual rate learns nothing."""

    stretch: Stretch
    # What counts as healthy again: the usual rate, or for a new route the rate that it was tested against.
    healthy: float
    p_value: float
    found_at: float
    # Page's CUSUM for a return to `healthy`, and the handoffs since it last stood at zero.
    recovery: float = 0
    calm: Stretch | None = None


def alarming_rate(usual: float, min_rise: float) -> float:
    """The lowest rate worth an alert: `min_rise` above the usual one, and twice its odds."""
    return max(usual + min_rise, 2 * usual / (1 + usual))


def p_value(recent: Stretch, past_handoffs: float, past_vetoes: float, floor: float) -> float:
    """How surprising `recent` is after that past. It is 1 if the rise is too small to matter."""
    handoffs, vetoes = recent.handoffs, recent.vetoes
    if vetoes < MIN_VETOES or vetoes < floor * handoffs:
        return 1.0
    usual = past_vetoes / past_handoffs
    if (vetoes - handoffs * usual) ** 2 < _WORTH_TESTING * handoffs * usual * (1 - usual):
        return 1.0
    return fisher_tail(round(vetoes), round(handoffs), round(past_vetoes), round(past_handoffs))


class Series(Struct):
    """The history is kept as stretches with rising rates, pooled whenever one is no higher than the one before.

    The likeliest moment for a rise to have begun is always a boundary between two of these, so a handful of
    tests stand for all possible window lengths, from seconds on a busy route to days on a quiet one.
    """

    usual: Stretch
    suspects: list[Stretch] = []
    surge: Surge | None = None
    # When the last spike ended.
    calm_since: float = 0
    # It has yet to show, over enough handoffs, that it did not start out broken.
    new: bool = True

    def add(self, handoffs: int, vetoes: int, after: float, since: float, min_rise: float) -> None:
        if self.surge is not None:
            self._follow_surge(self.surge, handoffs, vetoes, min_rise)
            return
        usual, suspects = self.usual, self.suspects
        if usual.handoffs < _MIN_PAST or not (vetoes or suspects) or usual.vetoes == usual.handoffs:
            usual.handoffs += handoffs
            usual.vetoes += vetoes
            return
        newest = Stretch(handoffs, vetoes, after, since)
        while suspects and newest.vetoes * suspects[-1].handoffs <= suspects[-1].vetoes * newest.handoffs:
            suspects[-1].add(newest)
            newest = suspects.pop()
        if not suspects:
            rate = usual.vetoes / usual.handoffs
            if 2 * newest.vetoes <= (rate + alarming_rate(rate, min_rise)) * newest.handoffs:
                usual.add(newest)
                return
        suspects.append(newest)

    def everything(self) -> Stretch:
        total = Stretch(self.usual.handoffs, self.usual.vetoes)
        for stretch in self.suspects:
            total.add(stretch)
        return total

    def likeliest_rise(self, total: Stretch, min_rise: float) -> tuple[float, int]:
        """The smallest p-value over the possible beginnings, and the suspect at which that rise begins."""
        best, recent = (1.0, 0), Stretch()
        for index in range(len(self.suspects) - 1, -1, -1):
            recent.add(self.suspects[index])
            if recent.vetoes >= MIN_VETOES:
                handoffs, vetoes = total.handoffs - recent.handoffs, total.vetoes - recent.vetoes
                found = p_value(recent, handoffs, vetoes, alarming_rate(vetoes / handoffs, min_rise))
                if found < best[0]:
                    best = (found, index)
        return best

    def begin_surge(self, index: int, found: float, now: float) -> None:
        for earlier in self.suspects[:index]:
            self.usual.add(earlier)
        stretch = self.suspects[index]
        for later in self.suspects[index + 1 :]:
            stretch.add(later)
        self.suspects = []
        self.surge = Surge(stretch, self.usual.rate, found, now)

    def treat_as_spike(self, healthy: float, found: float, since: float, now: float) -> None:
        """Take the whole history as a spike: the route has been broken from its start."""
        stretch = self.everything()
        stretch.after = stretch.since = since
        self.usual, self.suspects, self.surge = Stretch(), [], Surge(stretch, healthy, found, now)

    def _follow_surge(self, surge: Surge, handoffs: int, vetoes: int, min_rise: float) -> None:
        newest = Stretch(handoffs, vetoes)
        surge.stretch.add(newest)
        healthy = min(max(surge.healthy, 0.01), 0.98)
        # Healthy handoffs must not water down the rate that they are told from, or each would count for less.
        calm = surge.calm if surge.calm and surge.calm.rate <= healthy else Stretch()
        rate = (surge.stretch.vetoes - calm.vetoes) / (surge.stretch.handoffs - calm.handoffs)
        bad = min(max(rate, alarming_rate(healthy, min_rise)), healthy + _STILL_BAD * (1 - healthy))
        evidence = vetoes * log(healthy / bad) + (handoffs - vetoes) * log((1 - healthy) / (1 - bad))
        surge.recovery = max(0.0, surge.recovery + evidence)
        if surge.recovery == 0:
            surge.calm = None
        elif surge.calm is None:
            surge.calm = newest
        else:
            surge.calm.add(newest)

    def surges_with(self, vetoes: float, min_rise: float) -> bool:
        """Whether the spike would still be one with only so many vetoes."""
        surge, usual = self.surge, self.usual
        assert surge is not None
        left = Stretch(surge.stretch.handoffs, vetoes)
        if usual.handoffs:
            found = p_value(left, usual.handoffs, usual.vetoes, alarming_rate(usual.rate, min_rise))
        else:
            found = binomial_tail(round(vetoes), round(left.handoffs), surge.healthy)
        return found <= _STILL_SURPRISING

    def review_surge(self, now: float, *, idle: bool, memory: float) -> None:
        """End the spike if the route has recovered or gone idle, or if it has lasted as long as the memory."""
        surge = self.surge
        assert surge is not None
        if surge.recovery >= _RECOVERED:
            if not self.usual.handoffs and surge.calm:
                self.usual = surge.calm
        elif now - surge.found_at >= memory:
            self.usual, self.new = surge.stretch, False
        elif not idle:
            return
        self.surge, self.calm_since = None, now

    def forget(self, kept: float, before: float) -> None:
        # A suspect that dwarfs the past, or is older than the memory, will never be convicted: it is the past.
        while self.suspects and (oldest := self.suspects[0]).handoffs > _KEPT_PAST:
            if oldest.since >= before and oldest.handoffs < _DWARFS * self.usual.handoffs:
                break
            self.usual.add(self.suspects.pop(0))
        if self.surge is None:
            self.usual.forget(kept)
