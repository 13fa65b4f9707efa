"""Positions drawn as text.

A line is a rank's number and its eight squares; ranks left out are empty. Capitals are seat 0's:
N nexus, A anchor, P phantom, B, C and D blades 1 to 3, X a mine. Small letters are seat 1's.
After a letter, a digit is HP other than the usual, and ' is a shield. `P+x` shares a square.
"""

import re

import pytest

import engine
from engine.tactics import constants
from engine.tactics.board import BIT, FILES, NOWHERE, SQUARE, mask_of
from engine.tactics.notation import short_move
from engine.tactics.state import Side

RULES = engine.games["tactics"]
LETTERS = "ABCDNP"
VIEWERS = (0, 1, None)


def started(first=(), second=(), **options):
    game = engine.new_game("tactics", **options)
    game.play(0, {"buy": list(first)})
    game.play(1, {"buy": list(second)})
    return game


def position(diagram, turn=3, first=None, second=None, **options):
    """`first` and `second` are further fields of each seat's `Side`, with nodes by name."""
    game = started(**options)
    sides = tuple(
        _side(diagram, seat, dict(more or {})) for seat, more in enumerate((first, second))
    )
    state = game._state._replace(sides=sides, turn=turn, actions=2)
    return engine.Game(game.rules, game.setup, state)


def _side(diagram, seat, more):
    squares, hp, shields, mines = [NOWHERE] * 6, [0] * 6, 0, 0
    for line in diagram.strip().splitlines():
        rank, *cells = line.split()
        for file, cell in zip(FILES, cells, strict=True):
            for letter, digit, shield in re.findall(r"([A-Za-z])(\d?)('?)", cell):
                if letter.islower() != seat:
                    continue
                if letter in "Xx":
                    mines |= BIT[SQUARE[file + rank]]
                    continue
                piece = LETTERS.index(letter.upper())
                squares[piece] = SQUARE[file + rank]
                hp[piece] = int(digit or constants.PIECES[piece].hp)
                shields |= bool(shield) << piece
    lost = sum(1 << piece for piece in range(6) if not hp[piece] and piece != constants.EXTRA_BLADE)
    more = {"purchases": (), **more, "nodes": mask_of(more.get("nodes", ()))}
    return Side(tuple(squares), tuple(hp), shields, lost, mines=mines, **more)


def assert_board(game, diagram):
    """The true board, with all that is hidden."""

    def drawn(side):
        return side.squares, side.hp, side.shields, side.mines

    assert [drawn(side) for side in game._state.sides] == [
        drawn(_side(diagram, seat, {})) for seat in (0, 1)
    ]


def play(game, *actions):
    for words in actions:
        game.play(game.to_move[0], short_move(words))
    return game


def refusal(game, move):
    """The code that a move is refused with. The game must be left as it was."""
    before = game.dump()
    with pytest.raises(engine.IllegalMove) as refused:
        game.play(game.to_move[0], short_move(move) if isinstance(move, str) else move)
    assert game.dump() == before
    return refused.value.code


def targets(game, piece):
    moves = game.valid_moves(game.to_move[0])
    return " ".join(move["to"] for move in moves if move.get("piece") == piece)


def shown(view, key, field="pos"):
    return {piece["id"]: piece[field] for piece in view[key]}
