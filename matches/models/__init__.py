from matches.models.challenges import Challenge, Place
from matches.models.games import (
    Action,
    Ending,
    Game,
    GameEnded,
    MatchEnded,
    Seat,
    SeatQuerySet,
    WebProcess,
)
from matches.models.remarks import Remark
from matches.models.results import Split, Tally
from matches.models.reviews import Review
from matches.models.series import Series, Terms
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
