"""The kept tables must fit the rules. If these fail, run python -m benchmarks.solve_laundry."""

from itertools import product
from random import Random
from statistics import fmean

import pytest

import engine
from engine.laundry import tables
from engine.laundry.evaluation import best_score
from engine.laundry.turns import resolve
from engine.laundry.wall import WHOLE_WALL, cells_in
from tests.engine.laundry.diagrams import position

WALLS = [wall for wall in Random(0).sample(range(WHOLE_WALL), 200) if wall.bit_count() > 1]


def outcomes(cats, final_phase):
    for cell in cells_in(cats):
        left, figures = resolve(cats, cell, final_phase)
        recycled, points = sum(each.mask for each in figures), sum(each.points for each in figures)
        yield cell, points, left ^ WHOLE_WALL, recycled


@pytest.mark.parametrize("final_phase", [False, True])
def test_a_wall_is_worth_about_the_points_of_its_best_move(final_phase):
    def best(cats):
        return max(
            points - tables.points_ahead(final_phase, theirs, recycled, cell)
            for cell, points, theirs, recycled in outcomes(cats, final_phase)
        )

    errors = [abs(best(cats) - tables.points_ahead(final_phase, cats, 0, None)) for cats in WALLS]
    # The table is for the first scoreless turn, and in Spin Cycle the next differs more.
    assert fmean(errors) < (1.5 if final_phase else 0.5)


@pytest.mark.parametrize(("scores", "chance"), [((30, 24), 1), ((30, 30), 0.5), ((80, 90), 0)])
def test_on_the_last_scoreless_turn_a_wall_with_no_figure_goes_by_the_scores(scores, chance):
    is_spinning = tables.is_spinning(scores)
    barren = [cats for cats in WALLS if not best_score(cats, None, is_spinning)]
    assert {tables.chance(scores, 19, cats) for cats in barren} == {chance}


def test_the_same_lead_is_worth_more_nearer_to_the_target():
    near, far = ([tables.chance(at, 0, cats) for cats in WALLS] for at in [(90, 80), (70, 60)])
    assert fmean(near) > fmean(far) + 0.02


def test_any_scores_have_a_standing_which_keeps_the_leader():
    for own, other, final_phase in product(range(102), range(0, 100, 2), [False, True]):
        first, second = standing = tables.standing(final_phase, own, other)
        assert standing in tables.standings()
        assert (first > second, first < second) == (own > other, own < other)


@pytest.mark.parametrize("version", [1, 2])
def test_an_appraisal_is_the_same_whatever_the_recycled_cells_draw(version):
    walls, appraisals = set(), set()
    for seed in range(6):
        game = position("X X O O\nX O O O\nO O X O\nO O O O", seed=str(seed), version=version)
        game.play(0, {"cell": 10})
        walls.add(game._state.colours)
        appraisals.add(game.rules.appraise(game._state, 0))
    assert len(walls) > 1
    assert len(appraisals) == 1


def test_strong_takes_most_games_from_casual():
    wins = 0
    for number in range(8):
        game, seat = engine.new_game("laundry", seed=number), number % 2
        bots = {seat: engine.bot("strong", nodes=100), 1 - seat: engine.bot("casual", seconds=60)}
        while game.to_move:
            game.play(game.to_move[0], bots[game.to_move[0]](game.turn(game.to_move[0])))
        wins += game.result.ranks[1 - seat] == 2
    assert wins >= 6
