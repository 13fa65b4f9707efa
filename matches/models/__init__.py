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
from matches.models.reviews import Review
from matches.models.talk import DrawOffer, Phrase

__all__ = [
    "Action",
    "Challenge",
    "DrawOffer",
    "Ending",
    "Game",
    "GameEnded",
    "MatchEnded",
    "Phrase",
    "Place",
    "Remark",
    "Review",
    "Seat",
    "SeatQuerySet",
    "Series",
    "Split",
    "Tally",
    "Terms",
    "WebProcess",
]
