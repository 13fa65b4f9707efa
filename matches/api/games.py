"""Starting, reading and leaving a game. Moves have a handler of their own, in `move`."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.credentials.authentication import caller, caller_if_any
from accounts.models import Player
from accounts.players import house_bot
from common.api.bodies import Body, body_of, checked_body
from common.api.fields import Integer
from common.api.routes import Refused
from common.errors import malformed
from engine.shapes import About, SentMove
from matches.api import terms
from matches.api.setup import SandboxBody, proposal_from
from matches.api.terms import GAME_OVER, NOT_YOUR_SEAT, NOT_YOUR_TURN, OF_AN_ACT, PLAYING, PRACTICE
from matches.play import attendance, clocks, moves
from matches.play.snapshots import Snapshot, access_game
from matches.play.turn_forms import TurnForm, refusing_with_turn, whole_number
from matches.play.turns import past_turn
from matches.replay.positions import position_after
from matches.setup.entrants import entrant_asking
from matches.setup.practice import start_practice
from matches.setup.terms import Entrant, rules_named
from matches.shapes import Preview
from toolkit.shapes import Turn
from toolkit.turn_forms import preview_as_text

PLAYING.describe(
    "POST /games/{gameId}/move",
    "move",
    "Make a move.\n\nAnswers with the turn after it. While that has `validMoves`, move again.",
    like=terms.OF_A_MOVE,
)
_SAME = "\n\nThe same as `/games/{gameId}/move`."
PLAYING.describe("POST /games/{gameId}/buy", "buy", f"Buy.{_SAME}", like=terms.OF_A_MOVE)
PRACTICE.describe(
    "POST /sandbox/{gameId}/move", "practiceMove", f"Make a move.{_SAME}", like=terms.OF_A_MOVE
)


@PRACTICE.route(
    "POST /sandbox/create",
    "startPractice",
    status=201,
    body=SandboxBody,
    query={**terms.FORM_QUERY, "seat": About("The caller's.", type="integer", maximum=0)},
    refusals=[terms.ALREADY_SET, terms.TOO_MANY_GAMES],
)
def practise(request: Request) -> Turn | str:
    """Start a practice game.

    Unrated, with the caller in seat 0. An agent has ten minutes a turn by default.
    """
    if (form := TurnForm.from_query(request.query_params)).seat:
        raise malformed(_("seat: a new practice game answers with seat 0's turn."))
    body = checked_body(request, SandboxBody)
    proposal = proposal_from(body)
    host = entrant_asking(caller(request), rules_named(proposal.game), body_of(request))
    opponent = host if body["opponent"] == "self" else Entrant(house_bot(body["opponent"]))
    snapshot = start_practice(host, [opponent] * (proposal.players - 1), proposal)
    return form.turn_in(snapshot, host.player)


@PLAYING.route(
    "GET /games/{gameId}/state",
    "getTurn",
    is_public=True,
    query={**terms.TURN_QUERY, "at": About("As it stood after so many actions.", type="integer")},
    refusals=[NOT_YOUR_SEAT],
)
def state(request: Request, game_id: str) -> Turn | str:
    """Read a game.

    The caller's turn object, or a spectator's.
    """
    viewer = caller_if_any(request)
    snapshot, form = access_game(viewer, game_id), TurnForm.from_query(request.query_params)
    snapshot = attendance.attend(snapshot, viewer)
    count, so_far = whole_number(request.query_params, "at"), snapshot.game.action_count
    if count is None or count == so_far:
        return form.turn_in(snapshot, viewer)
    if count > so_far:
        raise malformed(_("at: this game has had %d actions.") % so_far)
    seat = snapshot.seat_for(viewer, form.seat)
    return form.of(past_turn(snapshot, seat, position_after(snapshot, count), count))


@PLAYING.route(
    "POST /games/{gameId}/preview",
    "previewMove",
    body=SentMove,
    takes_a_move=True,
    refusals=[NOT_YOUR_SEAT, GAME_OVER, NOT_YOUR_TURN, terms.ILLEGAL],
    like=OF_AN_ACT,
)
def preview(request: Request, game_id: str) -> Preview | str:
    """Try a move.

    The board as the move would leave it, as far as this seat can know.
    """
    me, form = caller(request), TurnForm.from_query(request.query_params)
    with refusing_with_turn(me, game_id, form):
        board = moves.preview_move(me, game_id, body_of(request), form.seat)
    if not form.text:
        return {"board": board}
    snapshot = access_game(me, game_id)
    seat = snapshot.own_seat(me, form.seat)
    return preview_as_text(snapshot.series.game_name, board, seat.number)


@PLAYING.route(
    "POST /games/{gameId}/resign",
    "resign",
    ignores=["nonce"],
    refusals=[NOT_YOUR_SEAT, GAME_OVER, NOT_YOUR_TURN],
    like=OF_AN_ACT,
)
def resign(request: Request, game_id: str) -> Turn | str:
    """Give up."""
    return turn_after(moves.resign, request, game_id)


class SkipBody(Body):
    nonce = Integer(help_text="The turn's.")
    example = {"nonce": 1}


@PLAYING.route(
    "POST /games/{gameId}/skip",
    "skipTurn",
    body=SkipBody,
    refusals=[
        *(NOT_YOUR_SEAT, GAME_OVER, NOT_YOUR_TURN),
        Refused(409, "stale_nonce", "The game has moved on since that turn."),
        Refused(409, "cannot_skip", "A turn can be skipped only in an exam."),
    ],
    like=OF_AN_ACT,
)
def skip(request: Request, game_id: str) -> Turn | str:
    """Give up an exam's turn.

    It counts as a timeout, without the ten minutes' wait.
    """
    me, form = caller(request), TurnForm.from_query(request.query_params)
    with refusing_with_turn(me, game_id, form):
        nonce = checked_body(request, SkipBody)["nonce"]
        return form.turn_in(clocks.skip_turn(me, game_id, nonce, form.seat), me)


@PLAYING.route(
    "POST /games/{gameId}/abort",
    "abort",
    ignores=["nonce"],
    refusals=[NOT_YOUR_SEAT, GAME_OVER, Refused(409, "cannot_abort", "It is too late.")],
    like=OF_AN_ACT,
)
def abort(request: Request, game_id: str) -> Turn | str:
    """Call a game off.

    Only a challenge's game, and only until every seat has acted. Nobody is rated.
    """
    return turn_after(moves.abort_as_player, request, game_id)


@PLAYING.route(
    "POST /games/{gameId}/claim",
    "claimWin",
    ignores=["nonce"],
    refusals=[NOT_YOUR_SEAT, GAME_OVER, Refused(409, "cannot_claim", "Nobody is gone.")],
    like=OF_AN_ACT,
)
def claim(request: Request, game_id: str) -> Turn | str:
    """Claim the win from a person who has gone.

    Only while the turn has `canClaim`. Each seat in `gone` forfeits, and any others play on.
    """
    return turn_after(attendance.claim_win, request, game_id)


def turn_after(
    act: Callable[[Player, str, int | None], Snapshot], request: Request, game_id: str
) -> Turn | str:
    """Acts for the caller's seat. The reply has the caller's turn, and so does a refusal."""
    me, form = caller(request), TurnForm.from_query(request.query_params)
    with refusing_with_turn(me, game_id, form):
        return form.turn_in(act(me, game_id, form.seat), me)
