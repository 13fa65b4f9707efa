"""The exam, as the server and `gridlock bench` both set it. Nothing here plays or stores a game."""

from toolkit.exam.axis import Axis, axis_for
from toolkit.exam.pairs import (
    FEWEST_GAMES,
    GAMES_AT_ONCE,
    MOST_GAMES,
    TURN_SECONDS,
    USUAL_GAMES,
    Pair,
    commanders,
    games_known_before,
    next_pair,
)
from toolkit.exam.score import (
    Outcome,
    Ratings,
    Score,
    beyond,
    level_number,
    level_title,
    score_of,
)

__all__ = [
    "FEWEST_GAMES",
    "GAMES_AT_ONCE",
    "MOST_GAMES",
    "TURN_SECONDS",
    "USUAL_GAMES",
    "Axis",
    "Outcome",
    "Pair",
    "Ratings",
    "Score",
    "axis_for",
    "beyond",
    "commanders",
    "games_known_before",
    "level_number",
    "level_title",
    "next_pair",
    "score_of",
]
