from random import Random

import engine
from engine.tactics.board import names_in
from engine.tactics.constants import MAPS
from tests.engine.tactics.diagrams import RULES, play, position, started

BETWEEN_NODES = {"C4", "C5", "F4", "F5", "D3", "E3", "D6", "E6"}


def test_casual_beats_random_from_either_seat_on_every_map():
    for layout in MAPS:
        for seat in (0, 1):
            game = engine.new_game("tactics", map=layout)
            bots = {seat: engine.bot("casual", layout, 60), 1 - seat: engine.bot("random", layout)}
            while game.to_move:
                mover = game.to_move[0]
                game.play(mover, bots[mover](game.turn(mover)))
            assert game.result.ranks[1 - seat] == 2, (layout, seat)


def strongs_turn(game, seed=0):
    seat, moves = game.to_move[0], []
    while game.to_move == (seat,):
        moves.append(game.play(seat, engine.bot("strong", seed, nodes=500)(game.turn(seat))))
    return moves


def test_strong_overclocks_for_a_third_blow_that_wins():
    game = position(
        """
        8 . . . . . . . n
        6 b . c . d . . .
        4 B . C . D . . .
        1 N . . . . . . .
        """,
        first={"charges": 1, "scout": True},
    )
    assert {"action": "overclock"} in strongs_turn(game)
    assert game.result.reason == "attrition"


def test_strong_uses_the_action_that_an_overclock_buys():
    overclocks = 0
    for seed in range(2):
        game = started(["overclock"] * 2, ["overclock"] * 2, commanders=["aggressive"] * 2)
        while game.to_move and game.turn_number < 12:
            actions = [move.get("action") for move in strongs_turn(game, seed)]
            overclocks += "overclock" in actions
            assert not {"overclock", "pass"} <= set(actions)
    assert overclocks > 2


def test_strong_does_not_overclock_with_no_piece_left_to_act():
    game = position(
        "8 . . . . . . . n\n3 b c . . . . . .\n2 . . d . . . . .\n1 N . a . . . . A",
        turn=39,
        first={"charges": 2},
    )
    for seed in range(6):
        assert {"action": "overclock"} not in strongs_turn(game.copy(), seed)


def test_strong_lays_its_mines_between_the_nodes():
    game, laid = started(["mine"] * 3), []
    while game.to_move and game.turn_number < 16:
        laid += [move["position"] for move in strongs_turn(game) if "position" in move]
    assert laid
    assert set(laid) <= BETWEEN_NODES


def guesses(game, count=60):
    return [RULES.imagine(game.view(0), 0, Random(seed)).sides[1] for seed in range(count)]


def advanced(*baskets):
    return play(started(*baskets), "pass", "blade-1 F5", "blade-2 C5", "pass", "pass")


def test_it_expects_mines_between_the_nodes_unless_a_scout_has_seen_none():
    expected = [name for side in guesses(advanced([], [])) for name in names_in(side.mines)]
    assert sum(name in BETWEEN_NODES for name in expected) > len(expected) / 2 > 3
    scouted = guesses(advanced(["scout"], ["extra_blade"]))
    assert not any(side.mines or side.mines_left or side.charges for side in scouted)


def test_a_piece_that_has_just_survived_a_hit_is_not_taken_for_fortified_again():
    game = position(
        "8 . . . . . . a n\n4 B . b2 . C . . .\n1 N . . . . . . .", second={"fortified": 1}
    )
    assert {side.hp[1] for side in guesses(game)} == {1, 2}
    assert {side.hp[1] for side in guesses(play(game, "blade-1 C4"))} == {1}
