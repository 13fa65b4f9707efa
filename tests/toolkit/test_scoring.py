from math import comb

import pytest

from toolkit.scoring import score_interval


def test_without_draws_it_is_the_agresti_coull_interval():
    assert score_interval(60, 0, 40) == pytest.approx((0.6, 0.5019, 0.6907), abs=1e-4)


def test_draws_narrow_the_interval():
    assert score_interval(20, 60, 20).high < score_interval(50, 0, 50).high


def test_a_clean_sweep_is_not_certainty():
    score, low, high = score_interval(10, 0, 0)
    assert score == high == 1
    assert 0.6 < low < 0.75


def test_no_games_say_nothing():
    assert score_interval(0, 0, 0) == (0.5, 0, 1)


@pytest.mark.parametrize("arguments", [(-1, 0, 3), (1, 1, 1, 1.0)])
def test_nonsense_is_refused(arguments):
    with pytest.raises(ValueError, match=r"negative|confidence"):
        score_interval(*arguments)


@pytest.mark.parametrize("games", [10, 40])
@pytest.mark.parametrize(("win", "draw"), [(0.5, 0), (0.9, 0.05), (0.3, 0.5), (0.1, 0.85)])
def test_it_holds_the_true_score_about_95_times_in_100(games, win, draw):
    held = 0
    for wins in range(games + 1):
        for draws in range(games - wins + 1):
            losses = games - wins - draws
            _, low, high = score_interval(wins, draws, losses)
            if low <= win + draw / 2 <= high:
                ways = comb(games, wins) * comb(games - wins, draws)
                held += ways * win**wins * draw**draws * (1 - win - draw) ** losses
    assert held > 0.92
