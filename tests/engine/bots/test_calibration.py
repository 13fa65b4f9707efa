import json
from itertools import pairwise

import pytest

import engine
from engine.bots.ratings import TALLIES, tallies_of
from tests.engine.bots import recordings

pytestmark = pytest.mark.parametrize("form", engine.forms)


def what_to_do(form):
    return (
        f"The levels of {form} have changed, and with them every score measured against them.\n"
        "Raise its scale in engine/bots/levels.py, then recalibrate and record again:\n"
        f"  python -m benchmarks.calibrate_levels --tables {form} --write\n"
        f"  python -m tests.engine.bots.recordings {form}"
    )


@pytest.mark.parametrize("level", engine.LEVELS)
def test_a_level_plays_its_recorded_game(form, level):
    assert recordings.record(form, level) == recordings.kept(form)[level], what_to_do(form)


def test_the_tallies_and_recordings_are_of_this_scale_and_the_latest_rules(form):
    tallied = json.loads((TALLIES / f"{form}.json").read_text(encoding="utf-8"))
    scales = {tallied["scale"], recordings.kept(form)["scale"]}
    assert scales == {engine.level_scale(form)}, what_to_do(form)
    latest = engine.games[engine.forms[form].game].version
    assert tallied["rulesVersion"] == latest, what_to_do(form)


def test_each_level_has_played_enough_games_with_the_two_below(form):
    games = {(higher, lower): sum(counts) for higher, lower, *counts in tallies_of(form)}
    for step in (1, 2):
        for pair in zip(engine.LEVELS[step:], engine.LEVELS, strict=False):
            assert games[pair] >= (60 if "level-8" in pair else 100)


def test_level_4_is_1500_and_neighbours_are_80_to_350_apart(form):
    ratings = engine.level_ratings(form)
    assert tuple(ratings) == engine.LEVELS
    assert ratings["level-4"] == 1500
    assert all(80 <= higher - lower <= 350 for lower, higher in pairwise(ratings.values()))
