"""How the API describes the lessons' routes."""

import engine
from common.openapi.routes import Refused, Route, Serialized
from common.openapi.shapes import flag, list_of, record, text
from matches.schema import shapes
from portal.learning.api import LessonMoveBody

_task = next(lesson for rules in engine.games.values() for lesson in rules.lessons()).tasks[0]

_BODY = Serialized(LessonMoveBody, {"move": _task.answer, "earlier": []})
_ILLEGAL = Refused(422, "occupied", "An illegal move has one of the codes on its rules page.")
_TURN = record(**{key: shapes.TURN_FIELDS[key] for key in ("board", "events", "recentMoves")})
_STAGE = record(
    goal=text(_task.goal),
    hint=text(_task.hint),
    answer=shapes.MOVE.about("A move that solves it."),
    turn=_TURN.about("With its `validMoves`."),
)

ROUTES = [
    Route(
        "POST /lessons/{gameName}/{lesson}/move",
        "tryLessonMove",
        "Have a move in a lesson judged",
        about="For the lesson at `/learn/{gameName}/{lesson}`. It is free, and stores nothing.",
        body=_BODY,
        reply=record(
            right=flag(True, "Whether the move reached the task's goal."),
            words=text(_task.praise, "Praise, or what went wrong."),
            turns=list_of(_TURN, "After the move, and after each action of the opponent's reply."),
            next=_STAGE.about("The next task, after a right move that wasn't the last.").or_null,
        ),
        refusals=[_ILLEGAL],
    ),
    Route(
        "POST /lessons/{gameName}/{lesson}/preview",
        "previewLessonMove",
        "Try a move in a lesson",
        about="The board as the move would leave it, as far as the learner can know.",
        body=_BODY,
        reply=record(board=shapes.BOARD),
        refusals=[_ILLEGAL],
    ),
]
