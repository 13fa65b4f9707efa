from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod

import pytest

from benchmarks.duel_truth import EQUAL, SCORES, UNEQUAL, simulate
from toolkit.duel.evidence import Evidence
from toolkit.intervals import anytime_interval, fixed_interval


def evidence_of(scores, fingerprints=None, **how):
    evidence = Evidence(**how)
    for score, fingerprint in zip(scores, fingerprints or range(len(scores)), strict=True):
        evidence.add(score, fingerprint)
    return evidence


def test_for_wins_and_losses_alone_it_is_clopper_and_pearsons_interval(monkeypatch):
    monkeypatch.setattr("toolkit.intervals.TAIL", 0.025)
    assert fixed_interval({1: 60, 0: 40}) == pytest.approx((0.4972, 0.6967), abs=1e-4)
    assert fixed_interval({1: 10}) == pytest.approx((0.025**0.1, 1), abs=1e-4)
    assert fixed_interval({1: 250_000, 0: 250_000}) == pytest.approx((0.49861, 0.50139), abs=1e-5)


def test_no_pairs_say_nothing():
    assert fixed_interval({}) == anytime_interval({}) == (0, 1)


@pytest.mark.parametrize("pairs", [1, 4, 10])
def test_over_every_possible_short_run_the_interval_holds_the_truth_95_times_in_100(pairs):
    runs = [Counter(run) for run in combinations_with_replacement(SCORES, pairs)]
    intervals = [fixed_interval(run) for run in runs]
    for weights in (EQUAL | UNEQUAL).values():
        chances = {s: weight / sum(weights) for s, weight in zip(SCORES, weights, strict=True)}
        truth = sum(score * chance for score, chance in chances.items())
        held = sum(
            factorial(pairs) * prod(chances[s] ** n / factorial(n) for s, n in run.items())
            for run, (low, high) in zip(runs, intervals, strict=True)
            if low <= truth <= high
        )
        assert held >= 0.95


@pytest.mark.parametrize(("until_sure", "runs"), [(False, 150), (True, 80)])
def test_equal_agents_are_seldom_told_apart_and_unequal_ones_are(until_sure, runs):
    equal = simulate(EQUAL["equal, no draws"], 100, runs, until_sure=until_sure)
    unequal = simulate(UNEQUAL["70%, some draws"], 100, runs, until_sure=until_sure)
    assert max(equal.told_apart, equal.missed_truth, unequal.missed_truth) < 0.05
    assert unequal.told_apart > 0.95


@pytest.mark.parametrize("is_sequential", [False, True])
def test_copies_give_no_verdict(is_sequential):
    assert evidence_of([1] * 15, is_sequential=is_sequential).verdict == "stronger"
    copies = evidence_of([1] * 150, ["same"] * 150, is_sequential=is_sequential)
    assert copies.verdict is None
    assert copies.is_settled


def test_agents_that_split_every_pair_are_found_even():
    assert evidence_of([0.5] * 20, is_sequential=True).verdict is None
    assert evidence_of([0.5] * 150, is_sequential=True).verdict == "even"
