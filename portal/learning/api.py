from rest_framework import serializers
from rest_framework.request import Request

import engine
from common.api.bodies import Body, checked_body
from common.api.routes import Section, Terms
from matches.api.terms import ILLEGAL
from matches.shapes import Preview
from portal.learning import chapters

LESSONS = Section("Lessons")

_task = next(lesson for rules in engine.games.values() for lesson in rules.lessons()).tasks[0]


class LessonMoveBody(Body):
    move = serializers.DictField(help_text="An entry of the turn's `validMoves`.")
    earlier = serializers.ListField(
        child=serializers.DictField(),
        default=list,
        help_text="The moves that solved this lesson's earlier tasks, in order.",
    )
    example = {"move": _task.answer, "earlier": []}


_TERMS: Terms = {"is_public": True, "body": LessonMoveBody, "refusals": [ILLEGAL]}


@LESSONS.route("POST /lessons/{gameName}/{lesson}/move", "tryLessonMove", like=_TERMS)
def move(request: Request, game_name: str, lesson: str) -> chapters.Judgement:
    """Have a move in a lesson judged.

    For the lesson at `/learn/{gameName}/{lesson}`. It is free, and stores nothing.
    """
    return chapters.judge(game_name, lesson, **checked_body(request, LessonMoveBody))


@LESSONS.route("POST /lessons/{gameName}/{lesson}/preview", "previewLessonMove", like=_TERMS)
def preview(request: Request, game_name: str, lesson: str) -> Preview:
    """Try a move in a lesson.

    The board as the move would leave it, as far as the learner can know.
    """
    return {"board": chapters.preview(game_name, lesson, **checked_body(request, LessonMoveBody))}
