from itertools import count

import pytest

import engine
from engine.bots.levels import TABLE
from engine.bots.ratings import Tally, fit
from engine.bots.thinking import POSITIONS_A_SECOND
from tests.engine.contract.runs import RUNS


def new_game(form):
    return engine.new_game(engine.forms[form].game, seed="s", **engine.forms[form].options)


@pytest.mark.parametrize("run", [run for run in RUNS if not run.options], ids=str)
def test_every_level_plays_every_version_and_number_of_seats(run):
    game, seat = run.samples()[2]
    for level in engine.LEVELS:
        # Playing it refuses a move that is not valid.
        assert "pay" not in game.copy().play(seat, engine.bot(level)(game.turn(seat)))


@pytest.mark.parametrize("level", engine.LEVELS)
def test_neither_a_slow_clock_nor_a_budget_changes_a_level(level):
    turn = new_game("classic").turn(0)
    hurried = engine.bot(level, seconds=1e-9, nodes=1, clock=count().__next__)
    assert hurried(turn) == engine.bot(level)(turn)


def test_level_1_is_random():
    turn = new_game("ultimate").turn(0)
    for seed in range(5):
        assert engine.bot("level-1", seed)(turn) == engine.bot("random", seed)(turn)


@pytest.mark.parametrize("form", engine.forms)
def test_the_top_level_varies_its_opening_against_a_fixed_agent(form, monkeypatch):
    *lower, top = TABLE[form]
    monkeypatch.setitem(TABLE, form, (*lower, top._replace(positions=200)))

    def opening(seed):
        game = new_game(form)
        while game.turn_number <= (8 if form == "laundry" else 3):
            seat = game.to_move[0]
            bot = engine.bot("casual", nodes=10) if seat else engine.bot("level-8", seed)
            game.play(seat, bot(game.turn(seat)))
        return tuple(game.history(0))

    assert len({opening(seed) for seed in range(4)}) > 1


def test_strong_in_its_usual_second_sees_far_more_than_any_level():
    assert 5 * max(levels[-1].positions for levels in TABLE.values()) <= POSITIONS_A_SECOND


def test_the_fit_finds_the_ratings_that_made_the_tallies():
    truth = dict(zip(engine.LEVELS, (700, 1000, 1150, 1500, 1600, 1850, 2000, 2300), strict=True))
    tallies = []
    for step in (1, 2):
        for higher, lower in zip(engine.LEVELS[step:], engine.LEVELS, strict=False):
            points = round(100_000 / (1 + 10 ** ((truth[lower] - truth[higher]) / 400)))
            tallies.append(Tally(higher, lower, points - 500, 1000, 99_500 - points))
    assert fit(tallies) == pytest.approx(truth, abs=1)


def test_a_clean_sweep_gives_a_finite_gap():
    pairs = zip(engine.LEVELS[1:], engine.LEVELS, strict=False)
    ratings = fit([Tally(higher, lower, 10, 0, 0) for higher, lower in pairs])
    assert ratings["level-5"] == pytest.approx(1500 + 529, abs=1)  # 10.5 points to 0.5.


def test_a_caller_cannot_change_the_ratings():
    engine.level_ratings("classic").clear()
    assert engine.level_ratings("classic")["level-4"] == 1500


@pytest.mark.parametrize("ask", [engine.level_ratings, engine.level_scale])
@pytest.mark.parametrize("name", ["chess", None, ["classic"], "../classic"])
def test_an_unknown_form_is_refused_with_the_known_ones(ask, name):
    with pytest.raises(ValueError, match="ultimate, classic, tactics, laundry"):
        ask(name)


@pytest.mark.parametrize("form", engine.forms)
def test_a_form_is_named_from_its_options_or_its_board(form):
    game = new_game(form)
    assert engine.form_of(game.rules.name, game.setup.options) == form
    assert engine.form_of(game.rules.name, game.view(0)) == form
