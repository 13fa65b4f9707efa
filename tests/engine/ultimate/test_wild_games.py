"""Random games in which specials never run out, so that they meet in every combination."""

from functools import cache
from random import Random

import pytest

import engine
from engine.ultimate.constants import TIER_NAMES
from engine.ultimate.grid import DIRECTIONS
from engine.ultimate.options import pinwheel
from engine.ultimate.reading import KINDS
from tests.engine.contract.runs import outcome, pick_move, twin_of


@cache
def positions(players):
    """Every few turns of several games."""
    found = []
    for seed in range(6 if players == 2 else 1):
        chance, uses = Random(seed), dict.fromkeys(TIER_NAMES, 20)
        game = engine.new_game(
            "ultimate", players, str(seed), uses=uses, paid=True, walls=pinwheel(players)
        )
        while game.to_move and game.turn_number < 150:
            seat = game.to_move[0]
            if game.turn_number % (13 if players == 2 else 29) == 0:
                found.append((game.copy(), seat))
            game.play(seat, pick_move(game.valid_moves(seat), chance))
    return found


def every_move(game, seat):
    """Each kind on each cell, with the free choices made as the list makes them."""
    view = game.view(seat)
    sentences = {
        str(other): [view["macros"].index(None)] for other in view["sentenceChoices"]["seats"]
    }
    width, side = view["width"], view["width"] // 3
    for direction in DIRECTIONS:
        yield {"type": "gravity", "direction": direction}
    for cell in range(width * width):
        row, col = divmod(cell, width)
        for kind in KINDS:
            move = {"type": kind, "cell": cell}
            if kind == "push":
                yield from (move | {"direction": direction} for direction in DIRECTIONS)
            elif kind == "dictator":
                yield move | {"sentences": sentences}
            elif kind in ("nuke", "emp"):
                if row % 3 == col % 3 == 1:
                    yield move | {"macro": row // 3 * side + col // 3}
            elif kind != "gravity":
                yield move


@pytest.mark.parametrize("players", [2, 3])
def test_of_all_possible_moves_exactly_the_listed_ones_are_accepted(players):
    for game, seat in positions(players):
        listed = [
            {key: value for key, value in move.items() if key not in ("pay", "tier")}
            for move in game.valid_moves(seat)
        ]
        accepted = [
            move
            for move in every_move(game, seat)
            if outcome(game.copy().play, seat, move | {"pay": True})[0] == "accepted"
        ]
        assert sorted(map(repr, accepted)) == sorted(map(repr, listed))


@pytest.mark.parametrize("players", [2, 3])
def test_swapping_enemy_baits_and_decoys_changes_no_move_or_refusal(players):
    differed = 0
    for game, seat in positions(players):
        chance = Random(game.turn_number)
        twin = twin_of(game, seat, chance)
        differed += twin.dump()["state"] != game.dump()["state"]
        assert repr(twin.view(seat)) == repr(game.view(seat))
        assert twin.valid_moves(seat) == game.valid_moves(seat)
        suspects = [
            cell for cell, seen in enumerate(game.view(None)["cells"]) if seen and "suspect" in seen
        ]
        for move in every_move(game, seat):
            if move.get("cell") in suspects:
                assert outcome(twin.copy().play, seat, move) == outcome(
                    game.copy().play, seat, move
                )
    assert differed


def test_a_preview_is_exact_when_nothing_is_hidden_from_the_mover():
    checked = set()
    for game, seat in positions(2):
        if any(seen and "suspect" in seen for seen in game.view(seat)["cells"]):
            continue
        for move in game.valid_moves(seat)[::3]:
            if move["type"] != "bait":
                after = game.copy()
                after.play(seat, move)
                assert game.preview(seat, move) == after.view(seat)
                checked.add(move["type"])
    assert checked == set(KINDS) - {"bait"}


def test_gravity_moves_suspects_alike_whichever_is_the_bait():
    falls = 0
    for game, seat in positions(2):
        twin = twin_of(game, seat, Random(game.turn_number))
        for move in game.valid_moves(seat):
            if move["type"] == "gravity":
                real, imagined = game.copy(), twin.copy()
                real.play(seat, move)
                imagined.play(seat, move)
                assert real.events(seat)[0] == imagined.events(seat)[0]
                falls += 1
    assert falls
