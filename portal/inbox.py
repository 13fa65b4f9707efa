"""All that an open page must hear of, so that it needs only one poll."""

from typing import Annotated

from rest_framework.request import Request
from typing_extensions import TypedDict

from accounts.credentials.authentication import caller
from accounts.online import note_online
from engine.shapes import About
from matches import listings
from matches.api.challenges import challenge_json
from matches.api.terms import PLAYING
from matches.phrases import SaidPhrase, fresh_phrases
from matches.shapes import ChallengeSummary, GameSummary
from tournaments.news.entrants import news_for
from tournaments.shapes import EventNews


class Inbox(TypedDict):
    challenges: list[ChallengeSummary]
    games: list[GameSummary]
    ready: Annotated[list[GameSummary], About("Their clocks wait for the caller to open them.")]
    phrases: Annotated[list[SaidPhrase], About("Said to the caller in the last minute.")]
    tournaments: Annotated[list[EventNews], About("What is next in up to five of the caller's.")]


@PLAYING.route("GET /me/inbox", "getInbox")
def inbox(request: Request) -> Inbox:
    """What awaits the caller, in short."""
    me = caller(request)
    note_online(me)
    to_move, ready = listings.games_awaiting(me)
    return {
        "challenges": [challenge_json(request, each) for each in listings.challenges_awaiting(me)],
        "games": [listings.game_summary(game) for game in to_move],
        "ready": [listings.game_summary(game) for game in ready],
        "phrases": fresh_phrases(me),
        "tournaments": news_for(me),
    }
