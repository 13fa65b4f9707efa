from typing import Any

from django.conf import settings
from django.urls import path
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import DictField, JSONField, Serializer
from rest_framework.views import APIView

import engine
from accounts.authentication import caller
from accounts.models import Player
from common.api.bodies import checked_body
from common.api.fields import Boolean, Integer, Text
from matches.models import Game
from matches.setup.terms import profile_options
from ratings.ladder import queue
from ratings.ladder.terms import check_terms
from ratings.leaderboards import leaderboard, season_numbered
from ratings.pools import pool_named
from ratings.summaries import figures_as_json


class QueueBody(Serializer[Any]):
    game = Text(required=False, allow_null=True, max_length=50)

    def get_fields(self) -> dict[str, Any]:
        picks = {
            option.profile_key: JSONField(required=False, allow_null=True)
            for rules in engine.games.values()
            for option in profile_options(rules)
        }
        return {**super().get_fields(), **picks}


class LadderBody(QueueBody):
    players = Integer(required=False, allow_null=True)
    paid = Boolean(required=False, allow_null=True)
    rated = Boolean(required=False, allow_null=True)
    bestOf = Integer(required=False, allow_null=True)
    turnSeconds = Integer(required=False, allow_null=True)
    options = DictField(required=False, allow_null=True)


class LadderView(APIView):
    def get(self, request: Request) -> Response:
        return Response(_queues_of(caller(request)))


class JoinView(APIView):
    def post(self, request: Request) -> Response:
        body = checked_body(request, LadderBody)
        pool = pool_named(body.get("game") or settings.GRIDLOCK_DEFAULT_GAME)
        check_terms(caller(request), pool, body)
        queue.join(caller(request), pool, body)
        return Response(_queues_of(caller(request)))


class LeaveView(APIView):
    def post(self, request: Request) -> Response:
        game = checked_body(request, QueueBody).get("game")
        queue.leave(caller(request), pool_named(game) if game else None)
        return Response(_queues_of(caller(request)))


class LeaderboardView(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request, season: str | None = None) -> Response:
        query = request.query_params
        pool = pool_named(query.get("game") or settings.GRIDLOCK_DEFAULT_GAME)
        chosen = season_numbered(season)
        board = leaderboard(pool, chosen, query.get("kind", ""), query.get("cursor", ""))
        return Response(
            {
                "game": pool.key,
                "season": {
                    "number": chosen.number,
                    "startedAt": chosen.started_at,
                    "endsAt": chosen.ends_at,
                    "closed": chosen.is_closed,
                },
                "players": [
                    {"rank": rank, **row.player.as_json(), **figures_as_json(row)}
                    for rank, row in board.rows
                ],
                "next": board.next,
            }
        )


def _queues_of(player: Player) -> dict[str, Any]:
    tickets = queue.keep_waiting(player)
    playing = Game.objects.filter(series__in=[t.series_id for t in tickets if t.series_id])
    game_ids = dict(playing.values_list("series", "pk"))
    return {
        "queues": [
            {
                "game": ticket.pool,
                "status": "playing" if ticket.series_id else "waiting",
                "waitingSince": ticket.waiting_since,
                "gameId": game_ids.get(ticket.series_id or ""),
            }
            for ticket in tickets
        ]
    }


urlpatterns = [
    path("ladder", LadderView.as_view()),
    path("ladder/join", JoinView.as_view()),
    path("ladder/leave", LeaveView.as_view()),
    path("leaderboard", LeaderboardView.as_view()),
    path("leaderboard/season/<slug:season>", LeaderboardView.as_view()),
]
