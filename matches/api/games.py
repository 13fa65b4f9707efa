from functools import cached_property

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

import engine
from accounts.authentication import caller, caller_if_any
from accounts.players import house_bot
from common.api.bodies import body_of, checked_body
from common.errors import malformed
from matches.api.setup import SandboxBody, proposal_from
from matches.play import moves
from matches.play.snapshots import Snapshot, access_game
from matches.play.turn_forms import TurnForm, refusing_with_turn, whole_number
from matches.play.turns import Turn, past_turn, turn_for
from matches.replay.leads import leads_of
from matches.replay.positions import (
    Viewpoint,
    history_from,
    position_after,
    run_holding,
    viewpoint_in,
)
from matches.replay.record import replay_of
from matches.setup.entrants import entrant_asking
from matches.setup.practice import start_practice
from matches.setup.terms import Entrant, rules_named
from toolkit.turn_forms import preview_as_text


class GameView(APIView):
    def game(self, game_id: str) -> Snapshot:
        return access_game(caller_if_any(self.request), game_id)


class TurnView(GameView):
    """Answers with a turn, in the form that the query asks for."""

    @cached_property
    def form(self) -> TurnForm:
        return TurnForm.from_query(self.request.query_params)

    def turn_in(self, snapshot: Snapshot) -> Turn:
        return turn_for(snapshot, snapshot.seat_for(caller_if_any(self.request), self.form.seat))

    def answer(self, turn: Turn, status: int = 200) -> HttpResponse:
        if self.form.text:
            return HttpResponse(
                engine.text(turn), content_type=self.form.content_type, status=status
            )
        return Response(self.form.as_json(turn), status=status)


class ActionView(TurnView):
    def act(self, request: Request, game_id: str) -> HttpResponse:
        raise NotImplementedError

    def post(self, request: Request, game_id: str) -> HttpResponse:
        with refusing_with_turn(caller(request), game_id, self.form):
            return self.act(request, game_id)


class PreviewView(ActionView):
    def act(self, request: Request, game_id: str) -> HttpResponse:
        board = moves.preview_move(caller(request), game_id, body_of(request), self.form.seat)
        if not self.form.text:
            return Response({"board": board})
        snapshot = self.game(game_id)
        seat = snapshot.own_seat(caller(request), self.form.seat)
        text = preview_as_text(snapshot.series.game_name, board, seat.number)
        return HttpResponse(text, content_type=self.form.content_type)


class ResignView(ActionView):
    def act(self, request: Request, game_id: str) -> HttpResponse:
        return self.answer(self.turn_in(moves.resign(caller(request), game_id, self.form.seat)))


class AbortView(ActionView):
    def act(self, request: Request, game_id: str) -> HttpResponse:
        after = moves.abort_as_player(caller(request), game_id, self.form.seat)
        return self.answer(self.turn_in(after))


class StateView(TurnView):
    permission_classes = [AllowAny]

    def get(self, request: Request, game_id: str) -> HttpResponse:
        snapshot = self.game(game_id)
        count, so_far = whole_number(request.query_params, "at"), snapshot.game.action_count
        if count is None or count == so_far:
            return self.answer(self.turn_in(snapshot))
        if count > so_far:
            raise malformed(_("at: this game has had %d actions.") % so_far)
        seat = snapshot.seat_for(caller_if_any(request), self.form.seat)
        return self.answer(past_turn(snapshot, seat, position_after(snapshot, count), count))


class PastView(TurnView):
    permission_classes = [AllowAny]

    def viewpoint(self, snapshot: Snapshot) -> Viewpoint:
        """The one asked for, or else the caller's own."""
        if (asked := viewpoint_in(self.request.query_params, snapshot)) is not None:
            return asked
        seat = snapshot.seat_for(caller_if_any(self.request), self.form.seat)
        return seat.number if seat else None


class HistoryView(PastView):
    def get(self, request: Request, game_id: str) -> Response:
        snapshot = self.game(game_id)
        return Response({"history": history_from(snapshot, self.viewpoint(snapshot))})


class PositionsView(PastView):
    def get(self, request: Request, game_id: str) -> Response:
        snapshot = self.game(game_id)
        count = whole_number(request.query_params, "at") or 0
        return Response({"positions": run_holding(snapshot, count, self.viewpoint(snapshot))})


class LeadsView(GameView):
    permission_classes = [AllowAny]

    def get(self, request: Request, game_id: str) -> Response:
        return Response(leads_of(self.game(game_id)).as_json())


class ReplayView(GameView):
    permission_classes = [AllowAny]

    def get(self, request: Request, game_id: str) -> Response:
        return Response(replay_of(self.game(game_id)))


class SandboxView(TurnView):
    def post(self, request: Request) -> HttpResponse:
        if self.form.seat:
            raise malformed(_("seat: a new practice game answers with seat 0's turn."))
        body = checked_body(request, SandboxBody)
        proposal = proposal_from(body)
        host = entrant_asking(caller(request), rules_named(proposal.game), body_of(request))
        opponent = host if body["opponent"] == "self" else Entrant(house_bot(body["opponent"]))
        snapshot = start_practice(host, [opponent] * (proposal.players - 1), proposal)
        return self.answer(self.turn_in(snapshot), status=201)
