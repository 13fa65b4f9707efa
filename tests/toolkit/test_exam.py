from random import Random
from xml.etree import ElementTree

import pytest

import engine
from benchmarks.exam_truth import simulated_exam
from toolkit.bench.score_drawing import score_drawing
from toolkit.exam import Outcome, Pair, next_pair, score_of

RATINGS = {f"level-{number}": 700 + 200 * number for number in range(1, 9)}


def record(level, won=0, drawn=0, lost=0):
    return [Outcome(f"level-{level}", points) for points in [1] * won + [0.5] * drawn + [0] * lost]


def test_an_even_record_is_the_levels_own_rating():
    score = score_of(record(4, won=24, lost=24), RATINGS)
    assert (score.rating, score.low, score.high, score.games) == (1500, 1401, 1599, 48)
    assert str(score) == "1500 ± 99"


def test_three_points_in_four_are_191_above_the_level():
    assert score_of(record(6, won=300, lost=100), RATINGS).rating == pytest.approx(2091, abs=1)


def test_draws_are_half_a_point_and_narrow_the_interval():
    decisive = score_of(record(5, won=30, lost=18), RATINGS)
    drawish = score_of(record(5, won=20, drawn=20, lost=8), RATINGS)
    assert drawish.rating == decisive.rating
    assert 50 < drawish.margin < decisive.margin


def test_a_clean_sweep_is_beyond_the_levels_and_finite():
    best, worst = score_of(record(8, won=48), RATINGS), score_of(record(1, lost=48), RATINGS)
    assert (str(best), str(worst)) == ("above level 8", "below level 2")
    assert RATINGS["level-8"] < best.low < best.rating < best.high < 4000
    assert -1000 < worst.low < worst.rating < worst.high < RATINGS["level-1"]


def test_the_next_level_is_the_one_nearest_the_estimate():
    assert next_pair("laundry", 0, [], RATINGS).level == "level-4"
    assert next_pair("laundry", 2, record(4, won=9, lost=3), RATINGS).level == "level-5"
    assert next_pair("laundry", 9, record(2, lost=18), RATINGS).level == "level-1"


def test_sixteen_pairs_put_every_commander_of_the_level_on_every_map():
    options = [Pair("tactics", number, "level-4").options(0, "economist") for number in range(16)]
    assert len({(each["map"], each["commanders"][1]) for each in options}) == 16
    assert {each["commanders"][0] for each in options} == {"economist"}


@pytest.mark.parametrize("name", engine.forms)
def test_a_pairs_second_game_swaps_the_sides_and_nothing_else(name):
    pair = Pair(name, 5, "level-4")
    first, second = (engine.new_game(pair.game, **pair.options(s)).setup.options for s in (0, 1))
    if name == "tactics":
        second = {**second, "commanders": second["commanders"][::-1]}
    assert first == second


def test_a_name_stays_text_in_the_drawing():
    scores = {'<b a="1">&\x00': score_of(record(4, won=6, lost=6), RATINGS)}
    drawn = ElementTree.fromstring(score_drawing(scores, RATINGS))
    assert drawn.find(".//{*}text[@font-weight='600']").text == '<b a="1">& '


@pytest.mark.parametrize("draws", [0, 0.4])
def test_simulated_exams_hold_the_truth_within_125_points(draws):
    chance, truths = Random(1), range(900, 2300, 7)
    scores = [simulated_exam("classic", truth, draws, RATINGS, chance) for truth in truths]
    held = [score.low <= truth <= score.high for score, truth in zip(scores, truths, strict=True)]
    assert 0.92 <= sum(held) / len(held) <= 0.98
    assert max(score.margin for score in scores) <= 125
