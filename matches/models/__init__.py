from matches.models.games import (
    Action,
    Challenge,
    Ending,
    Game,
    GameEnded,
    MatchEnded,
    Place,
    Seat,
    SeatQuerySet,
    Series,
    Terms,
    WebProcess,
)
from matches.models.remarks import Remark
from matches.models.results import Split, Tally

__all__ = [
    "Action",
    "Challenge",
    "Ending",
    "Game",
    "GameEnded",
    "MatchEnded",
    "Place",
    "Remark",
    "Seat",
    "SeatQuerySet",
    "Series",
    "Split",
    "Tally",
    "Terms",
    "WebProcess",
]
