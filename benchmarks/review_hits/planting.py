"""Errors that are proved by searching every reply. The levels' search has no part in this."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

import engine
from engine.catalogue import Form
from engine.puzzle.prover import OutOfPositions, Prover, Verdict
from engine.puzzle.self_play import play_out
from engine.values import Move

LAST_POSITIONS = 14
OTHER_WORLDS = 4
"""Guesses at what the mover can't see. An error must be one in all of them, and in truth."""
MOVES_TRIED = 12
TO_THE_END = 81


class Planted(NamedTuple):
    game: engine.Game
    move: Move


class _Judge:
    """Of one position, for one winner. All its proofs share one allowance of positions."""

    def __init__(self, game: engine.Game, winner: int, positions: int) -> None:
        self.rules, self.mover, self.winner = game.rules, game.to_move[0], winner
        view = game.view(self.mover)
        self.form = engine.form_of(game.rules.name, view)
        guesses = (
            game.rules.imagine(view, self.mover, Random(f"plant {n}")) for n in range(OTHER_WORLDS)
        )
        self.worlds: list[Any] = [game.state, *guesses]
        self.prover = Prover(game.rules, game.state, winner, positions)

    def always(self, verdict: Verdict, move: Move, turns: int) -> bool:
        return all(
            self.prover.verdict_after(world, self.mover, move, turns) is verdict
            for world in self.worlds
        )

    def escapes(self, move: Move, turns: int) -> bool:
        """A win that is only put off is no escape, so this looks as far as the game allows."""
        if self.form == "classic":
            further = TO_THE_END
        else:
            further = min(turns + 1, 2) if self.form == "tactics" else turns + 1
        return self.always(Verdict.REFUTED, move, max(turns, further))


def planted_in(form: Form, seed: str, kind: str, turns: int, positions: int) -> Planted | None:
    """The last error of this kind and length that one quick game offers, if it offers one."""
    chance = Random(f"{seed} {kind}")
    # Earlier positions are dearer still, so one that is too dear ends the search.
    with suppress(OutOfPositions):
        for game in reversed(play_out(form, seed)[-LAST_POSITIONS:]):
            moves = game.valid_moves(game.to_move[0])
            moves = chance.sample(moves, len(moves))
            if move := next(KINDS[kind](game, moves, turns, positions), None):
                return Planted(game, move)
    return None


def _thrown_wins(
    game: engine.Game, moves: list[Move], turns: int, positions: int
) -> Iterator[Move]:
    seat = game.to_move[0]
    if game.rules.guide.provable_turns(game.view(seat), seat) < turns:
        return
    judge = _Judge(game, seat, positions)
    is_that_long = judge.prover.fewest_turns(game.state, turns) == turns
    if is_that_long and judge.prover.verdict(game.state, turns) is Verdict.PROVED:
        yield from (move for move in moves[:MOVES_TRIED] if judge.escapes(move, turns))


def _allowed_losses(
    game: engine.Game, moves: list[Move], turns: int, positions: int
) -> Iterator[Move]:
    judge = _Judge(game, 1 - game.to_move[0], positions)
    for move in moves[:MOVES_TRIED]:
        is_no_quicker = not judge.prover.verdict_after(game.state, judge.mover, move, turns - 1)
        if is_no_quicker and judge.always(Verdict.PROVED, move, turns):
            if any(judge.escapes(other, turns) for other in moves if other is not move):
                yield move
            return


KINDS = {"thrown win": _thrown_wins, "allowed loss": _allowed_losses}
