"""Draw offers and set phrases."""

from rest_framework.request import Request
from rest_framework.serializers import ChoiceField
from typing_extensions import TypedDict

from accounts.credentials.authentication import caller
from common.api.bodies import Body, checked_body
from common.api.routes import Refused, Terms
from matches import phrases
from matches.api.games import turn_after
from matches.api.terms import GAME_OVER, NOT_YOUR_SEAT, OF_AN_ACT, PLAYING
from matches.models import Phrase
from matches.phrases import SaidPhrase, Wording
from matches.play import draws
from matches.play.snapshots import access_game
from toolkit.shapes import Turn

_OF_A_DRAW: Terms = {**OF_AN_ACT, "ignores": ["nonce"]}
_NO_DRAW = [
    NOT_YOUR_SEAT,
    GAME_OVER,
    Refused(409, "cannot_draw", "A draw can be agreed only in a game of two."),
]


@PLAYING.route(
    "POST /games/{gameId}/draw",
    "offerDraw",
    refusals=[
        *_NO_DRAW,
        Refused(409, "draw_too_soon", "You can offer a draw again in 3 turns."),
        Refused(409, "out_of_time", "Your time has run out."),
    ],
    like=_OF_A_DRAW,
)
def offer_draw(request: Request, game_id: str) -> Turn | str:
    """Offer a draw, or accept the other seat's offer.

    At any time, in a game of two. No nonce or clock changes. A house bot has answered by the time
    of the reply.
    """
    return turn_after(draws.offer_or_accept, request, game_id)


@PLAYING.route("DELETE /games/{gameId}/draw", "declineDraw", refusals=_NO_DRAW, like=_OF_A_DRAW)
def decline_draw(request: Request, game_id: str) -> Turn | str:
    """Decline an offer of a draw, or withdraw one's own.

    Moving also declines it.
    """
    return turn_after(draws.decline_or_withdraw, request, game_id)


class Phrases(TypedDict):
    phrases: list[SaidPhrase]
    choices: list[Wording]


class PhraseBody(Body):
    phrase = ChoiceField(Phrase.Key.values)
    example = {"phrase": "good_game"}


@PLAYING.route("GET /games/{gameId}/phrases", "listPhrases", refusals=[NOT_YOUR_SEAT])
def list_phrases(request: Request, game_id: str) -> Phrases:
    """What a game's players have said, and what they can say.

    For its players only. New ones also appear in `/me/inbox`.
    """
    me = caller(request)
    snapshot = access_game(me, game_id)
    snapshot.own_seat(me)
    return {
        "phrases": phrases.phrases_in(snapshot, me),
        "choices": [{"phrase": key.value, "text": str(key.label)} for key in Phrase.Key],
    }


@PLAYING.route(
    "POST /games/{gameId}/phrases",
    "sayPhrase",
    status=201,
    body=PhraseBody,
    refusals=[
        NOT_YOUR_SEAT,
        Refused(409, "game_over", "This game ended over a day ago."),
        Refused(409, "too_many_phrases", "You have sent 20 phrases in this game."),
    ],
)
def say_phrase(request: Request, game_id: str) -> SaidPhrase:
    """Say a set phrase to a game's other players."""
    key = Phrase.Key(checked_body(request, PhraseBody)["phrase"])
    return phrases.phrase_json(phrases.say(caller(request), game_id, key))
