"""Finds puzzles in self-play. One game gives at most one, so that no two are alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, cycle
from typing import Any

from engine.catalogue import form_named, games
from engine.digest import digest
from engine.game import Game
from engine.proof_guide import MOST_TURNS
from engine.puzzle.prover import OutOfPositions, Prover, Verdict
from engine.puzzle.self_play import play_out
from engine.values import Move, is_int

MOST_POSITIONS = dict(
    sorted(form for rules in games.values() for form in rules.guide.puzzle_positions.items())
)
"""The forms that have puzzles, and what the search of one game may cost for each length."""
LAST_TURNS = 14
"""How far from a game's end to look."""
FEWEST_MOVES = 4
MOST_ANSWERS = 4
MOVES_TO_AN_ANSWER = 3
LENGTHS = (1, 2, 1, 2, 3)
"""The turns of each run of five puzzles."""


@dataclass(frozen=True)
class Puzzle:
    game: Game
    seat: int
    """The one that is to move at the start."""
    turns: int
    """The fewest of its own turns in which the seat to move can force a win, with this one."""
    answers: list[Move]
    """Every entry of the valid moves that wins in that many."""


def puzzles(name: str, seed: int | str = 0) -> Iterator[Puzzle]:
    """An endless run of proved puzzles in a form of a game, by its latest rules."""
    if form_named(name).name not in MOST_POSITIONS:
        raise ValueError(f"There are no puzzles in {name!r}, only in {', '.join(MOST_POSITIONS)}.")
    if not (is_int(seed) or isinstance(seed, str)):
        raise ValueError("The puzzles' seed must be a whole number or a string.")
    return _supply(name, seed)


def _supply(name: str, seed: int | str) -> Iterator[Puzzle]:
    seeds = (digest("puzzle", name, seed, number)[:16].hex() for number in count())
    for turns in cycle(LENGTHS):
        puzzle = None
        while puzzle is None:
            try:
                puzzle = mine(name, next(seeds), turns, MOST_POSITIONS[name][turns - 1])
            except OutOfPositions:
                continue
        yield puzzle


def mine(
    name: str, seed: str, turns: int, most_positions: int, notes: dict[str, int] | None = None
) -> Puzzle | None:
    """A puzzle of this many turns from the seed's game, if it has one. May raise OutOfPositions."""
    positions = play_out(form_named(name), seed)
    provers: dict[int, Prover] = {}
    for game in _candidates(positions, turns):
        seat = game.to_move[0]
        if seat not in provers:
            provers[seat] = Prover(game.rules, game.state, seat, 0, notes)
        prover = provers[seat]
        prover.positions_left = most_positions
        if answers := _answers(prover, game, positions, turns):
            return Puzzle(game, seat, turns, answers)
        most_positions = prover.positions_left
    return None


def _candidates(positions: list[Game], turns: int) -> Iterator[Game]:
    for game in reversed(positions):
        seat = game.to_move[0]
        if game.turn_number <= positions[-1].turn_number - LAST_TURNS:
            return
        if game.rules.guide.provable_turns(game.view(seat), seat) >= turns:
            yield game


def _answers(prover: Prover, game: Game, positions: list[Game], turns: int) -> list[Move]:
    """Empty unless the position is a fair puzzle of just this many turns."""
    state, seat = game.state, prover.seat
    moves = game.valid_moves(seat)
    if len(moves) < FEWEST_MOVES:
        return []
    if turns == MOST_TURNS and not (
        prover.guide.suits_a_long_proof(game.view(seat), moves)
        and _is_soon_won(prover, game, positions)
    ):
        return []
    if prover.fewest_turns(state, turns - 1) is not None:
        return []
    answers = []
    for move in moves:
        verdict = prover.verdict_after(state, seat, move, turns)
        if verdict:
            answers.append(move)
        if verdict is Verdict.LUCKY or len(answers) > _most_answers(len(moves)):
            return []
    if turns < MOST_TURNS and not all(_wins_outright(prover, state, m, turns) for m in answers):
        return []
    return answers


def _most_answers(moves: int) -> int:
    return min(MOST_ANSWERS, moves // MOVES_TO_AN_ANSWER)


def _is_soon_won(prover: Prover, game: Game, positions: list[Game]) -> bool:
    """Whether the game went on to a shorter forced win. That is far cheaper to ask."""
    for turns_later in (2, 1):
        number = game.turn_number + turns_later
        later = next((each for each in positions if each.turn_number == number), None)
        if later is None or not prover.verdict(later.state, MOST_TURNS - 1):
            return False
    return True


def _wins_outright(prover: Prover, state: Any, move: Move, turns: int) -> bool:
    """Whether the game is over as the seat's last turn ends, and not only after a reply to it."""
    outright = Prover(prover.rules, state, prover.seat, prover.positions_left, is_outright=True)
    return outright.verdict_after(state, prover.seat, move, turns) is Verdict.PROVED
