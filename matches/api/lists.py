from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.authentication import caller_if_any
from accounts.models import Player
from accounts.players import find_player
from common.api.routes import Terms
from common.api.shapes import CURSOR
from common.db.paging import page_of
from common.errors import malformed
from engine.shapes import About
from matches import listings
from matches.api.terms import NO_SUCH_THING, WATCHING
from matches.models import Game
from matches.shapes import GamePage

_QUERY = {"player": About("Only this player's, by id."), **CURSOR}
_LIST: Terms = {"is_public": True, "refusals": [NO_SUCH_THING]}


@WATCHING.route(
    "GET /games",
    "listGames",
    query={"status": About(enum=Game.Status.values), **_QUERY},
    like=_LIST,
)
def all_games(request: Request, status: str | None = None) -> GamePage:
    """List games, newest first."""
    query = request.query_params
    player = find_player(query["player"]) if query.get("player") else None
    games = _games_of(caller_if_any(request), player, status or query.get("status"))
    page = page_of(games, query.get("cursor"), by=listings.NEWEST_FIRST)
    return {"games": [*map(listings.game_summary, page.rows)], "next": page.next}


@WATCHING.route("GET /games/active", "listActiveGames", query=_QUERY, like=_LIST)
def active_games(request: Request) -> GamePage:
    """List the games in play."""
    return all_games(request, Game.Status.ACTIVE)


def _games_of(viewer: Player | None, player: Player | None, status: str | None) -> QuerySet[Game]:
    if status and status not in Game.Status.values:
        raise malformed(_("status: it is one of %s.") % ", ".join(Game.Status.values))
    if player and status == Game.Status.ACTIVE:
        return listings.games_in_play(viewer, of=player)
    games = listings.listed_games(viewer, of=player)
    return games.filter(status=status) if status else games
