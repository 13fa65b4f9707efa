from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, caller_if_any
from common.api.bodies import body_of, checked_body
from common.api.fields import Integer, Text
from common.db.paging import page_of
from common.errors import malformed
from matches.setup.terms import rules_named
from tournaments import listings
from tournaments.entering import entries
from tournaments.models import Tournament


class LeaveBody(serializers.Serializer[Any]):
    tournament = Text(max_length=32, default=None, allow_null=True)


class JoinBody(LeaveBody):
    pay = Integer(default=None, allow_null=True)
    entryCode = Text(max_length=200, default=None, allow_null=True, allow_blank=True)


class TournamentsView(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request, status: str | None = None) -> Response:
        query, events = request.query_params, listings.listed_tournaments(caller_if_any(request))
        if status := status or query.get("status"):
            if status not in Tournament.Status.values:
                raise malformed(_("status: it is one of %s.") % ", ".join(Tournament.Status.values))
            events = events.filter(status=status)
        if game := query.get("game"):
            events = events.filter(game_name=rules_named(game).name)
        page = page_of(events, query.get("cursor"), by=listings.LATEST_FIRST)
        return Response({"tournaments": [*map(listings.summary, page.rows)], "next": page.next})


class TournamentView(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request, tournament_id: str | None = None) -> Response:
        reader = caller_if_any(request)
        tournament_id = tournament_id or listings.current_tournament(reader).pk
        return Response(listings.in_full(tournament_id, reader))


class JoinView(APIView):
    def post(self, request: Request) -> Response:
        me, body = caller(request), checked_body(request, JoinBody)
        code = body["entryCode"] or ""
        tournament_id = body["tournament"] or listings.current_tournament(me, code).pk
        entries.check_keeps_picks(tournament_id, me, body_of(request))
        entries.join(tournament_id, me, pay=body["pay"], entry_code=code, picks=body_of(request))
        return Response(listings.summary(listings.find_listed(tournament_id, me)))


class LeaveView(APIView):
    def post(self, request: Request) -> Response:
        me, body = caller(request), checked_body(request, LeaveBody)
        tournament_id = body["tournament"] or listings.tournament_to_leave(me).pk
        entries.leave(tournament_id, me)
        return Response(listings.summary(listings.find_listed(tournament_id, me)))


urlpatterns = [
    path("tournaments", TournamentsView.as_view()),
    path("tournaments/history", TournamentsView.as_view(), {"status": "finished"}),
    path("tournaments/current", TournamentView.as_view()),
    path("tournaments/join", JoinView.as_view()),
    path("tournaments/leave", LeaveView.as_view()),
    path("tournaments/<slug:tournament_id>", TournamentView.as_view()),
]
