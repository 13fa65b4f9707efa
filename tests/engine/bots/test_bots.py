import json
import pickle
from itertools import count

import pytest

import engine
from engine.bots.thinking import OPENING_TURNS
from tests.engine.contract.runs import RUNS
from tests.engine.ultimate.diagrams import Table, with_macros

PLAIN_RUNS = [run for run in RUNS if not run.options]
THINKERS = engine.BOT_LEVELS[1:]


def move_of(level, table, seed=0):
    return engine.bot(level, seed=seed, nodes=400)(table.game.turn(table.seat))


@pytest.mark.parametrize("level", engine.BOT_LEVELS)
@pytest.mark.parametrize("run", PLAIN_RUNS, ids=str)
def test_the_same_seed_and_turn_give_the_same_valid_move(run, level):
    bot = engine.bot(level, seed=1, nodes=60)
    for game, seat in run.samples()[::2]:
        turn = game.turn(seat)
        move = bot(turn)
        # Playing it refuses one that is not valid. A Dictator's sentences need not be those listed.
        assert "pay" not in game.copy().play(seat, move)
        assert turn == game.turn(seat)
        from_the_api = json.loads(json.dumps(turn | {"gameId": "g", "nonce": "n"}, sort_keys=True))
        assert pickle.loads(pickle.dumps(bot))(from_the_api) == move


@pytest.mark.parametrize("level", engine.BOT_LEVELS)
def test_different_seeds_play_differently(level):
    turn = Table(uses={"tactical": 1}).play("E5").game.turn(1)
    assert len({repr(engine.bot(level, seed=seed, nodes=30)(turn)) for seed in range(8)}) > 1


@pytest.mark.parametrize("level", engine.BOT_LEVELS)
def test_no_bot_pays_even_for_a_macro(level):
    table = Table("X O X", uses={"tactical": 1}, paid=True).play("mirror E5", "I9")
    turn = table.game.turn(0)
    assert table.move("overwrite B1", pay=True, tier="tactical") in turn["validMoves"]
    assert not any("pay" in engine.bot(level, seed=seed, nodes=60)(turn) for seed in range(10))


def test_a_turn_that_is_not_the_seats_is_refused():
    with pytest.raises(ValueError, match="no valid moves"):
        engine.bot("random")(Table().game.turn(1))


def test_a_turn_in_another_form_is_refused_by_name():
    turn = Table().game.turn(0)
    with pytest.raises(ValueError, match="validMoves as a list"):
        engine.bot("random")(turn | {"validMoves": {"standard": [0, 1]}})
    del turn["board"]
    with pytest.raises(ValueError, match="no board"):
        engine.bot("random")(turn)


@pytest.mark.parametrize(
    "asked",
    [
        *({"level": "genius"}, {"seed": None}, {"seconds": 0}, {"seconds": "1"}),
        *({"nodes": 0}, {"nodes": 1.5}),
    ],
)
def test_a_bot_that_cannot_be_made_is_a_value_error(asked):
    with pytest.raises(ValueError, match=r"levels|seed|seconds|nodes"):
        engine.bot(**{"level": "casual"} | asked)


@pytest.mark.parametrize("budget", [{"seconds": 5}, {"seconds": 1000, "nodes": 4}])
def test_casual_stops_when_its_budget_is_spent(monkeypatch, budget):
    rules, looked_at = engine.games["ultimate"], []
    clock = count().__next__  # A second at every glance.
    monkeypatch.setattr(
        type(rules), "appraise_roughly", lambda *asked: looked_at.append(asked) or 0.0
    )
    turn = Table(players=4).game.turn(0)
    assert engine.bot("casual", clock=clock, **budget)(turn) in turn["validMoves"]
    assert len(looked_at) == 4


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("level", THINKERS)
def test_a_bot_that_thinks_spends_no_special_where_a_standard_move_does_as_well(level, seed):
    for table in (Table("X X .\nO", rules_version=1), with_macros("x # #\n# # #\n# # #")):
        # In the opening, chance lifts some moves on purpose.
        table.play(*["timeout"] * OPENING_TURNS)
        assert move_of(level, table, seed) == {"type": "standard", "cell": 2}


def test_strong_spends_no_special_to_put_off_a_certain_loss():
    lost = ["X X X " * 3, ".", "."] * 2 + [
        "# # # " * 2 + row for row in ("X X .", "O # #", "# # .")
    ]
    table = Table("\n".join(lost), uses={"utility": 1, "tactical": 1}).play("timeout")
    assert {"overwrite", "nuke"} <= {move["type"] for move in table.game.valid_moves(1)}
    assert engine.bot("strong", nodes=20_000)(table.game.turn(1))["type"] == "standard"


@pytest.mark.parametrize("level", THINKERS)
def test_a_tactician_buys_no_second_scout(level):
    turn = engine.new_game("tactics", commanders=["tactician", None]).turn(0)
    assert not any("scout" in engine.bot(level, seed, 60)(turn)["buy"] for seed in range(40))


@pytest.mark.parametrize("level", THINKERS)
def test_a_bot_that_thinks_spends_a_special_that_wins_a_line(level):
    table = Table("X X X | X X X | X O X\n. . . | . . . | O O .")
    table.game.play(0, move_of(level, table))
    assert table.game.scores == [6, 0]


@pytest.mark.parametrize("level", THINKERS)
def test_a_bot_that_thinks_does_not_send_its_opponent_to_a_winning_macro(level):
    table = with_macros("O O o", variant="classic").play("timeout", "E5")
    for seed in range(5):
        assert move_of(level, table, seed)["cell"] not in table.cells("D4 E4 F4")


@pytest.mark.parametrize(("variant", "games"), [("specials", 10), ("classic", 20)])
def test_casual_takes_nine_points_in_ten_from_random(variant, games):
    points = 0
    for number in range(games):
        game, seat = engine.new_game("ultimate", seed=str(number), variant=variant), number % 2
        bots = {
            seat: engine.bot("casual", number, seconds=60),
            1 - seat: engine.bot("random", number),
        }
        while game.to_move:
            mover = game.to_move[0]
            game.play(mover, bots[mover](game.turn(mover)))
        ranks = game.result.ranks
        points += (ranks[seat] == 1) / ranks.count(1)
    assert points >= 0.9 * games


@pytest.mark.parametrize("level", THINKERS)
def test_openings_differ_by_more_than_a_turn_of_the_board(level):
    def opening(seed):
        game = engine.new_game("ultimate", variant="classic")
        cells = [
            game.play(seat, engine.bot(level, seed, nodes=60)(game.turn(seat)))["cell"]
            for seat in (0, 1) * 3
        ]
        return tuple((cell // 9 - 4) ** 2 + (cell % 9 - 4) ** 2 for cell in cells)

    assert len(set(map(opening, range(8)))) >= 5
