"""The statistics. What the default rule does with given traffic is in the cases beside it."""

import random
from fractions import Fraction
from math import comb

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamline.alerts.cases import AlertCase, run_alert_case
from seamline.alerts.model import Route, Sample
from seamline.alerts.spikes.detector import SpikeDetector
from seamline.alerts.spikes.levels import WEEK, Levels
from seamline.alerts.spikes.series import Series, Stretch
from seamline.alerts.spikes.tails import binomial_tail, fisher_tail
from seamline.alerts.spikes.watch import RouteWatch
from seamline.analysis.rules import load_rules
from seamline.analysis.rules.alerts import AlertRule, Spike

RULE = AlertRule(name="spike", spike=Spike())
ROUTE = Route("production", "shop", "a", "b")


def sample(now, handoffs, failed, route=ROUTE):
    unbroken = handoffs - failed
    return Sample(route, now, now, handoffs, {"event": failed} if failed else {}, unbroken, {"outcome": unbroken})


@st.composite
def stretches(draw):
    trials = draw(st.integers(1, 300))
    return draw(st.integers(0, trials)), trials


@given(stretches(), stretches())
def test_fishers_test_equals_its_definition(one, other):
    (past_hits, past), (hits, trials) = sorted([one, other], key=lambda pair: Fraction(*pair))
    ways = sum(comb(trials, x) * comb(past, hits + past_hits - x) for x in range(hits, hits + past_hits + 1))
    exact = Fraction(ways, comb(trials + past, hits + past_hits)) if hits * past > past_hits * trials else 1
    assert fisher_tail(hits, trials, past_hits, past) == pytest.approx(float(exact), rel=1e-6)


@given(stretches(), st.integers(1, 99))
def test_the_binomial_tail_equals_its_definition(stretch, percent):
    (hits, trials), rate = stretch, Fraction(percent, 100)
    if hits > trials * rate + 1:
        exact = sum(comb(trials, x) * rate**x * (1 - rate) ** (trials - x) for x in range(hits, trials + 1))
        assert binomial_tail(hits, trials, float(rate)) == pytest.approx(float(exact), rel=1e-6, abs=1e-300)


def test_levels_tighten_with_volume_and_with_what_chance_could_trip():
    def levels(watched):
        return Levels.share_out(Spike(), len(watched), [(*series, True) for series in watched])

    noisy = [(0.3, 0.05)]
    few, many = levels(noisy * 10), levels(noisy * 100)
    assert many.any_length(0.3) == pytest.approx(few.any_length(0.3) / 10)
    assert many.quick(0.3) == pytest.approx(few.quick(0.3) / 10)
    assert few.any_length(3) < few.any_length(0.03) < few.any_length(0.003)
    with_constants = levels(noisy * 10 + [(0.3, 0.0), (0.3, 1.0)] * 100)
    assert (with_constants.quick(0.3), with_constants.any_length(0.3)) == (few.quick(0.3), few.any_length(0.3))


def test_chance_trips_a_steady_route_no_more_often_than_its_share_allows():
    """The share and the level are both magnified, so that a short history shows the rate."""
    share, magnified, rate, per_second, handoffs = 0.01, 1000, 0.4, 0.02, 30_000
    level = Levels(_weekly_per_series=share).any_length(per_second) * magnified
    rng, series, alerts = random.Random(3), Series(Stretch(1e4, 1e4 * rate)), 0
    for _ in range(handoffs):
        series.add(1, rng.random() < rate, 0, 0, 0.05)
        if series.likeliest_rise(series.everything(), 0.05)[0] <= level:
            series, alerts = Series(series.everything()), alerts + 1
    assert alerts <= share * magnified * handoffs / per_second / WEEK


def test_a_detector_read_back_from_json_goes_on_as_it_would_have():
    rng = random.Random(1)
    steady, restarted, fired = SpikeDetector(RULE), SpikeDetector(RULE), []
    for step in range(400):
        rate = 0.5 if 200 <= step < 230 else 0.05
        samples = [sample(step * 10, 4, sum(rng.random() < rate for _ in range(4)))]
        stored = msgspec.json.encode(list(restarted.watches.values()))
        restarted = SpikeDetector(RULE, msgspec.json.decode(stored, type=list[RouteWatch]))
        findings = steady.evaluate(samples, step * 10)
        assert [f.summary for f in restarted.evaluate(samples, step * 10)] == [f.summary for f in findings]
        fired += [step] * len(findings)
    assert 200 < fired[0] < 215
    assert 230 < fired[-1] < 260


def test_a_spike_that_outlasts_the_memory_becomes_usual():
    detector = SpikeDetector(AlertRule(name="spike", spike=Spike(memory="1d")))
    detector.evaluate([sample(0, 200, 0)], 0)
    firing = [hour for hour in range(1, 60) if detector.evaluate([sample(hour * 3600, 10, 10)], hour * 3600)]
    assert firing == list(range(1, 25))


def test_memory_stays_small_and_follows_a_route_that_has_improved():
    rng, detector = random.Random(2), SpikeDetector(AlertRule(name="spike", spike=Spike(memory="1h")))
    for minute in range(1200):
        failed = sum(rng.random() < (0.3 if minute < 600 else 0.02) for _ in range(10))
        assert detector.evaluate([sample(minute * 60, 10, failed)], minute * 60) == []
        assert len(msgspec.json.encode(detector.watches[ROUTE])) < 2000
    assert detector.evaluate([sample(72000, 10, 3)] * 6, 72000)


def test_routes_are_bounded_and_one_that_is_spiking_is_kept():
    detector = SpikeDetector(RULE)
    assert detector.evaluate([sample(0, 10, 10)], 0)
    assert detector.evaluate([sample(10, 1, 0, ROUTE._replace(sender=str(n))) for n in range(6000)], 10)
    assert len(detector.watches) == 5000


def test_one_services_endless_routes_do_not_push_out_a_quiet_route_of_another():
    detector, quiet = SpikeDetector(RULE), ROUTE._replace(service="quiet")
    detector.evaluate([sample(0, 10, 0, quiet)], 0)
    detector.evaluate([sample(10, 1, 0, ROUTE._replace(sender=str(n))) for n in range(5001)], 10)
    assert quiet in detector.watches


@pytest.mark.parametrize(
    ("expect", "problem"),
    [
        ([], "expected 0 incident(s), got 1, at 30s"),
        ([{"by": "20s"}], "fired at 30s, later than 20s"),
        ([{"after": "1m"}], "fired at 30s, before 1m"),
        ([{"resolved": True}], "resolved: expected True, got False"),
        ([{"routes": 2}], "routes: expected 2, got 1"),
    ],
)
def test_a_case_that_is_wrong_says_how(expect, problem):
    rule = AlertRule.model_validate({"name": "high", "rate": {"above": 0.4, "check": "event"}})
    traffic = [{"for": "2m", "per_minute": 20, "fail": {"event": 0.5}}]
    case = AlertCase.model_validate({"name": "case", "rule": "high", "traffic": traffic, "expect": expect})
    assert run_alert_case(case, [rule]) == [problem]


def test_the_graders_failures_are_a_share_of_what_it_read():
    detector = SpikeDetector(next(rule for rule in load_rules().alerts if rule.spike))
    route = Route("production", "shop", "triage", "refunds")

    def minute(number, graded, failed):
        sample = Sample(route, number * 60, number * 60, 100, {}, 100, {}, graded=graded)
        sample.graded_failed = {"constraints": failed} if failed else {}
        return [(found.labels["signal"], found.summary) for found in detector.evaluate([sample], number * 60)]

    # An outage, a part of the traffic, and then all of it, with the same tenth lost.
    assert [minute(n, graded, graded // 10) for n, graded in enumerate([0] * 10 + [10] * 10 + [100] * 10)] == [[]] * 30
    summary = "constraints fails in 90% of the handoffs that the grader read (90 of 100), up from 10%"
    assert minute(30, 100, 90) == [("fail", summary)]
