"""Learning from a finished game: its review, the turns that it sent, and trying it again."""

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

import engine
from accounts.credentials.authentication import caller, caller_if_any
from common.api.bodies import Body, checked_body
from common.api.fields import Integer
from common.api.routes import Refused, Section
from common.errors import malformed
from common.web.addresses import address_key
from engine.shapes import About
from matches.api.terms import FORM_QUERY, TOO_MANY_GAMES
from matches.play.snapshots import access_game
from matches.play.turn_forms import TurnForm, whole_number
from matches.play.turns import turn_for
from matches.replay.sent_turns import turn_before
from matches.review.asking import ask_for_review, read_review
from matches.review.shapes import GameReview
from matches.review.tries import start_try
from toolkit.shapes import Turn

REVIEWING = Section("Reviewing")

_IN_PROGRESS = Refused(409, "game_in_progress", "That is possible only once the game is over.")
_NOT_TWO = Refused(409, "not_two_players", "That is possible only for a game of two.")


class TryBody(Body):
    at = Integer(min_value=0, help_text="How many of the game's actions to keep.")
    opponent = serializers.ChoiceField(engine.BOT_NAMES)
    seat = Integer(
        min_value=0,
        max_value=1,
        default=None,
        allow_null=True,
        help_text="The caller's. By default, the one that is to move.",
    )
    example = {"at": 0, "opponent": "level-4"}


@REVIEWING.route(
    "POST /games/{gameId}/review",
    "askForReview",
    is_public=True,
    status=202,
    refusals=[_IN_PROGRESS, _NOT_TWO, Refused(429, "too_many_reviews", "Wait for one first.")],
)
def ask(request: Request, game_id: str) -> GameReview:
    """Ask for a finished game's review.

    It is worked out once, for everybody. Read it every second or two until it is `ready`.
    """
    address = address_key(request.META.get("REMOTE_ADDR", ""))
    return ask_for_review(caller_if_any(request), game_id, address)


@REVIEWING.route(
    "GET /games/{gameId}/review", "getReview", is_public=True, refusals=[_IN_PROGRESS, _NOT_TWO]
)
def read(request: Request, game_id: str) -> GameReview:
    """A game's review, as far as it has got.

    Each move is judged by what its seat could know.
    """
    return read_review(caller_if_any(request), game_id)


@REVIEWING.route(
    "GET /games/{gameId}/turn",
    "getSentTurn",
    is_public=True,
    query={
        "number": About("The action's, from 1.", type="integer", minimum=1, required=True),
        **FORM_QUERY,
    },
    refusals=[_IN_PROGRESS],
)
def sent_turn(request: Request, game_id: str) -> Turn | str:
    """The turn that an action of a finished game answered.

    It has that seat's view and `validMoves`, and no deadline or memo.
    """
    snapshot = access_game(caller_if_any(request), game_id)
    if (number := whole_number(request.query_params, "number")) is None:
        raise malformed(_("number: say which action, from 1."))
    form = TurnForm.from_query(request.query_params)
    return form.of(turn_before(snapshot, number))


@REVIEWING.route(
    "POST /games/{gameId}/try",
    "tryFromHere",
    status=201,
    body=TryBody,
    query=FORM_QUERY,
    refusals=[
        _IN_PROGRESS,
        _NOT_TWO,
        Refused(409, "game_over", "The game is over there."),
        TOO_MANY_GAMES,
    ],
)
def try_from_here(request: Request, game_id: str) -> Turn | str:
    """Play on from a position of a finished game.

    It starts a private practice game against a house bot, and answers with the caller's turn.
    """
    me, body = caller(request), checked_body(request, TryBody)
    form = TurnForm.from_query(request.query_params)
    snapshot = start_try(me, game_id, body["at"], body["opponent"], body["seat"])
    return form.of(turn_for(snapshot, snapshot.seat_for(me)))
