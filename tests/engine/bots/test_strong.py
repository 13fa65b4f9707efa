from itertools import count
from random import Random

import pytest

import engine
from engine.bots import lookahead
from engine.tactics import shop
from tests.engine.contract.runs import RUNS
from tests.engine.tactics.diagrams import position
from tests.engine.ultimate.diagrams import Table

PLAIN_RUNS = [run for run in RUNS if not run.options]


def watch(monkeypatch, game, hook):
    """The arguments of each call to one of the rules' hooks."""
    calls, real = [], getattr(game.rules, hook)
    watched = staticmethod(lambda *asked: calls.append(asked) or real(*asked))
    monkeypatch.setattr(type(game.rules), hook, watched)
    return calls


@pytest.mark.parametrize("run", RUNS, ids=str)
def test_the_search_hooks_agree_with_the_rules(run):
    stride = max(1, len(run.actions) // 12)
    for index in range(0, len(run.actions), stride):
        game, seat = run.position(index), run.actions[index]["seat"]
        rules = game.rules
        state = rules.imagine(game.view(seat), seat, Random(index))
        if rules.is_buying(state):
            continue
        moves = rules.continuations(state, seat)
        assert moves
        for move in moves:
            # Playing it refuses a move that is not valid, or that would have to be paid for.
            played, advanced = rules.play(state, seat, move).state, rules.advance(state, seat, move)
            assert "pay" not in move
            assert advanced == played or advanced == played._replace(recent=advanced.recent)


# Cat Laundry's version 1 is played from a table, with time to spare.
SEARCHED_RUNS = [run for run in PLAIN_RUNS if (run.name, run.version) != ("laundry", 1)]


@pytest.mark.parametrize("run", SEARCHED_RUNS, ids=str)
def test_it_looks_at_no_position_once_its_time_is_up(run, monkeypatch):
    game, seat = run.samples()[3]
    looked_at = watch(monkeypatch, game, "advance")
    clock = count().__next__  # A second at every glance.
    move = engine.bot("strong", seconds=25, clock=clock)(game.turn(seat))
    assert move in game.valid_moves(seat)
    assert 18 < len(looked_at) <= 23


def test_with_no_time_at_all_it_still_has_a_move():
    turn = Table(players=4).game.turn(0)
    assert engine.bot("strong", seconds=1e-9)(turn)["type"] == "standard"


def test_nodes_replace_the_clock():
    turn = Table().play("E5").game.turn(1)
    hurried = engine.bot("strong", seconds=1e-9, nodes=200, clock=count().__next__)
    assert hurried(turn) == engine.bot("strong", seconds=60, nodes=200)(turn)


def test_its_search_has_a_limit_however_long_it_is_given(monkeypatch):
    game = Table().game
    monkeypatch.setattr(lookahead, "MOST_POSITIONS", 600)
    looked_at = watch(monkeypatch, game, "advance")
    engine.bot("strong", seconds=1e9)(game.turn(0))
    assert len(looked_at) == 600


def test_it_answers_at_once_when_there_is_one_move(monkeypatch):
    game = Table().game
    guesses = watch(monkeypatch, game, "imagine")
    turn = game.turn(0) | {"validMoves": game.valid_moves(0)[:1]}
    assert engine.bot("strong", seconds=60)(turn) == game.valid_moves(0)[0]
    assert not guesses


def test_it_guesses_the_seed_afresh_for_each_search(monkeypatch):
    game = engine.new_game("laundry", seed="secret")
    looked_at = watch(monkeypatch, game, "advance")
    for seed in range(6):
        engine.bot("strong", seed, nodes=20)(game.turn(0))
    seeds = {state.seed for state, _, _ in looked_at}
    assert len(seeds) > 5
    assert "secret" not in seeds


def perfect_outcome(game, seat):
    if game.result:
        return game.result.ranks[1 - seat] - game.result.ranks[seat]
    mover = game.to_move[0]
    outcomes = [perfect_outcome(after(game, move), seat) for move in game.valid_moves(mover)]
    return max(outcomes) if mover == seat else min(outcomes)


def after(game, move):
    game = game.copy()
    game.play(game.to_move[0], move)
    return game


def endgames(cells_left):
    for seed in count():
        game, chance = engine.new_game("ultimate", variant="classic"), Random(seed)
        while game.to_move:
            view = game.view(None)
            empty = [
                cell
                for cell, piece in enumerate(view["cells"])
                if piece is None and view["macros"][cell // 27 * 3 + cell % 9 // 3] is None
            ]
            if len(empty) <= cells_left:
                yield game
                break
            game.play(game.to_move[0], chance.choice(game.valid_moves(game.to_move[0])))


def test_it_plays_small_endgames_perfectly_and_then_stops_thinking():
    games, with_a_wrong_move = endgames(cells_left=7), 0
    while with_a_wrong_move < 8:
        game = next(games)
        seat = game.to_move[0]
        outcomes = [perfect_outcome(after(game, move), seat) for move in game.valid_moves(seat)]
        glances = count()
        move = engine.bot("strong", seconds=1e9, clock=glances.__next__)(game.turn(seat))
        assert outcomes[game.valid_moves(seat).index(move)] == max(outcomes)
        assert next(glances) < 20_000
        with_a_wrong_move += len(set(outcomes)) > 1


def test_it_clears_a_line_with_one_action_to_take_the_nexus_with_the_next():
    # Its scout tells it that the nexus isn't fortified, and that no mine is in the way.
    game = position(
        "8 . . . . . . . a\n4 B A . n . . . .\n1 N . . . . . . .", first={"scout": True}
    )
    while game.to_move == (0,):
        game.play(0, engine.bot("strong", nodes=500)(game.turn(0)))
    assert game.result.reason == "checkmate"


def test_it_saves_its_nexus():
    game = position("8 . . . . . . a n\n4 b . . . . . . .\n1 N . . . . . . A")
    while game.to_move == (0,):
        game.play(0, engine.bot("strong", nodes=500)(game.turn(0)))
    assert all(move.get("captures") != "enemy nexus" for move in game.valid_moves(1))


def test_its_baskets_vary_and_waste_little_gold():
    turn = engine.new_game("tactics").turn(0)
    baskets = {tuple(engine.bot("strong", seed)(turn)["buy"]) for seed in range(30)}
    assert len(baskets) >= 4
    assert min(map(shop.cost, baskets)) >= 7
