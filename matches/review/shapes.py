from typing import Annotated

from typing_extensions import TypedDict

from engine.review import Finding
from engine.shapes import About
from matches.models import Review

UNASKED = "unasked"


class GameReview(TypedDict):
    status: Annotated[
        str,
        About(
            "It ends as `ready`. If it has `failed`, ask again.",
            enum=[UNASKED, *Review.Status.values],
        ),
    ]
    done: Annotated[int, About("How many actions have been judged.", example=17)]
    of: Annotated[int, About("How many the game has.", example=48)]
    accuracy: Annotated[
        list[float | None],
        About("By seat, from 0 to 1. Null until it has a scored move.", example=[0.91, 0.74]),
    ]
    actions: Annotated[list[Finding], About("Those that are done, in order.")]
