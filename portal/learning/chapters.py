"""A learner's way through a chapter. Nothing is stored: each request brings the moves so far."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Annotated

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

import engine
from common.errors import malformed, not_found
from engine import teaching
from engine.lesson import LEARNER, Lesson, Task
from engine.shapes import About, Events, Move, SeatTurn
from engine.values import Json
from matches.play.moves import engine_refusals


class LessonTurn(SeatTurn):
    events: Events


class Stage(TypedDict):
    goal: str
    hint: str
    answer: Annotated[Move, About("A move that solves it.")]
    turn: LessonTurn


class Judgement(TypedDict):
    right: Annotated[bool, About("Whether the move reached the task's goal.")]
    words: Annotated[str, About("Praise, or what went wrong.")]
    turns: Annotated[list[LessonTurn], About("After the move, and each action of the reply.")]
    next: Annotated[Stage | None, About("The next task, after a right move that wasn't the last.")]


def lesson_named(game: str, slug: str) -> Lesson:
    lessons = engine.games[game].lessons() if game in engine.games else ()
    for lesson in lessons:
        if lesson.slug == slug:
            return lesson
    raise not_found(_("There is no such lesson."))


def first_stage(game: str, slug: str) -> Stage:
    return _stage(lesson_named(game, slug).tasks[0], _opening(game, slug))


def judge(game: str, slug: str, earlier: Sequence[Move], move: Move) -> Judgement:
    task, position = _resume(game, slug, earlier)
    with engine_refusals():
        verdict = teaching.judge(task, position, move)
    positions = verdict.attempt.positions
    later = lesson_named(game, slug).tasks[len(earlier) + 1 :]
    return {
        "right": verdict.is_right,
        "words": _(verdict.words),
        "turns": list(_turns_at(positions)),
        "next": _stage(later[0], positions[-1]) if verdict.is_right and later else None,
    }


def preview(game: str, slug: str, earlier: Sequence[Move], move: Move) -> Json:
    _task, position = _resume(game, slug, earlier)
    with engine_refusals():
        return position.preview(LEARNER, move)


@cache
def _opening(game: str, slug: str) -> engine.Game:
    """Shared by every request. Judging plays on copies."""
    return teaching.opening(game, lesson_named(game, slug))


def _resume(game: str, slug: str, earlier: Sequence[Move]) -> tuple[Task, engine.Game]:
    tasks, position = lesson_named(game, slug).tasks, _opening(game, slug)
    if len(earlier) >= len(tasks):
        raise malformed(_("earlier: this lesson has no task after that many moves."))
    for task, move in zip(tasks, earlier, strict=False):
        try:
            verdict = teaching.judge(task, position, move)
        except engine.IllegalMove:
            verdict = None
        if not verdict or not verdict.is_right:
            raise malformed(_("earlier: each of these moves must solve its task."))
        position = verdict.attempt.positions[-1]
    return tasks[len(earlier)], position


def _stage(task: Task, position: engine.Game) -> Stage:
    return {
        "goal": _(task.goal),
        "hint": _(task.hint),
        "answer": teaching.answer_to(task, position),
        "turn": {**position.turn(LEARNER), "events": []},
    }


def _turns_at(positions: Sequence[engine.Game]) -> Iterator[LessonTurn]:
    """A timed flag stays up through the reply. The board takes it down by its own timer."""
    flags: dict[str, bool] = {}
    for position in positions:
        turn, events = position.turn(LEARNER, with_moves=False), position.events(LEARNER)
        flags |= {event["flag"]: True for event in events if "flag" in event}
        yield {**turn, "board": turn["board"] | flags, "events": events}
