"""Plays a lesson: sets it up, makes the opponent's replies, and judges the learner's moves."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from engine.errors import IllegalMove
from engine.game import Game
from engine.lesson import LEARNER, OPPONENT, Attempt, Lesson, Task
from engine.starting import new_game
from engine.values import Move


@dataclass(frozen=True)
class PlayedAttempt(Attempt):
    """Its positions are whole games, so the lesson can go on from the last."""

    positions: Sequence[Game]


class Verdict(NamedTuple):
    attempt: PlayedAttempt
    is_right: bool
    words: str


def opening(game_name: str, lesson: Lesson) -> Game:
    game = new_game(game_name, seed=lesson.seed, **lesson.options)
    for move in lesson.lead_up:
        game.play(game.to_move[0], move)
    return game


def attempt(task: Task, position: Game, move: Move) -> PlayedAttempt:
    """Raises IllegalMove as `Game.play` does. `position` is left as it was."""
    played = position.copy()
    move = played.play(LEARNER, move)
    positions = [played]
    while task.reply and positions[-1].to_move == (OPPONENT,):
        replied = _after_first_legal(positions[-1], task.reply(positions[-1]))
        if replied is None:
            break
        positions.append(replied)
    return PlayedAttempt(move, positions)


def judge(task: Task, position: Game, move: Move) -> Verdict:
    tried = attempt(task, position, move)
    if not task.reached(tried):
        slips = (words for applies, words in task.slips if applies(tried))
        return Verdict(tried, False, next(slips, task.miss))
    if task.means and not task.means.includes(tried.move):
        return Verdict(tried, False, task.means.reminder)
    return Verdict(tried, True, task.praise)


def answer_to(task: Task, position: Game) -> Move:
    """The task's own answer, unless an earlier task was solved in a way that calls for another."""
    for move in (task.answer, *position.valid_moves(LEARNER)):
        with suppress(IllegalMove):
            if (verdict := judge(task, position, move)).is_right:
                return verdict.attempt.move
    raise LookupError(f"No move does this: {task.goal}")


def _after_first_legal(position: Game, moves: Iterable[Move]) -> Game | None:
    after = position.copy()
    for move in moves:
        with suppress(IllegalMove):
            after.play(OPPONENT, move)
            return after
    return None
