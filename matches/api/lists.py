from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, caller_if_any
from accounts.models import Player
from accounts.players import find_player
from common.db.paging import page_of
from common.errors import malformed
from matches import listings
from matches.api.challenges import challenge_json
from matches.models import Game

inbox_sections: dict[str, Callable[[Player], list[dict[str, Any]]]] = {}
"""Other apps add their keys to the inbox, so that an open page needs only one poll."""


class GamesView(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request, status: str | None = None) -> Response:
        query = request.query_params
        player = find_player(query["player"]) if query.get("player") else None
        games = _games_of(caller_if_any(request), player, status or query.get("status"))
        page = page_of(games, query.get("cursor"), by=listings.NEWEST_FIRST)
        return Response({"games": [*map(listings.game_summary, page.rows)], "next": page.next})


class InboxView(APIView):
    def get(self, request: Request) -> Response:
        me = caller(request)
        challenges = [challenge_json(request, each) for each in listings.challenges_awaiting(me)]
        games = [listings.game_summary(game) for game in listings.games_awaiting(me)]
        others = {key: section(me) for key, section in inbox_sections.items()}
        return Response({"challenges": challenges, "games": games, **others})


def _games_of(viewer: Player | None, player: Player | None, status: str | None) -> QuerySet[Game]:
    if status and status not in Game.Status.values:
        raise malformed(_("status: it is one of %s.") % ", ".join(Game.Status.values))
    if player and status == Game.Status.ACTIVE:
        return listings.games_in_play(viewer, of=player)
    games = listings.listed_games(viewer, of=player)
    return games.filter(status=status) if status else games
