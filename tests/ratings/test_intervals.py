from importlib import import_module
from statistics import fmean

import pytest
from django.apps import apps

from benchmarks.rating_intervals import simulate, with_both
from ratings.models import Outcome, Placing, Rating
from ratings.scoring.corrections import void_match
from ratings.scoring.intervals import Estimate, evidence_of
from ratings.seasons import carry_over_some, close_season
from tests.support.rated import beat, rating


def width(player):
    return rating(player).interval.high - rating(player).interval.low


def test_a_match_is_weighed_as_in_glickos_own_example():
    rivals = [(Estimate(1400, 30), 2), (Estimate(1550, 100), 0), (Estimate(1700, 300), 0)]
    shown = [evidence_of([Estimate(1500, 200), rival], [1, rank], 0) for rival, rank in rivals]
    precision = 200**-2 + sum(each.weight for each in shown)
    assert round(1500 + sum(each.lead for each in shown) / precision) == 1464
    assert round(precision**-0.5, 1) == 151.4


def test_the_interval_holds_most_simulated_players():
    *_, players = simulate(with_both, count=300, matches=30)
    assert 0.92 <= fmean(player.is_within_interval for player in players) <= 0.99


def test_matches_narrow_it_and_a_new_season_widens_it(alice, bob, api):
    beat(alice, bob)
    after_one = width(alice)
    beat(bob, alice)
    after_two = width(alice)
    (row, _other) = api(None).get("/leaderboard?game=ultimate&kind=people").json()["players"]
    assert row["low"] < row["rating"] < row["high"]
    close_season(1)
    carry_over_some()
    assert after_two < min(after_one, width(alice))
    placed = Placing.objects.get(rating__player=alice).interval
    assert placed.high - placed.low == after_two


def test_a_voided_match_leaves_no_evidence_even_a_season_later(alice, bob):
    series = beat(alice, bob)
    close_season(1)
    void_match(series, "No game")
    assert rating(alice).estimate == pytest.approx(Estimate(1500, 350))


def test_an_upgrade_weighs_past_matches_as_they_would_have_been(alice, bob):
    beat(alice, bob)
    void_match(beat(alice, bob), "No game")
    close_season(1)
    beat(bob, alice)
    expected = rating(alice).estimate
    Rating.objects.update(weight=None, lead=None)
    Outcome.objects.update(strength=1500, deviation=350)
    import_module("ratings.migrations.0004_weigh_past_matches").weigh(apps, None)
    assert rating(alice).estimate == pytest.approx(expected)
