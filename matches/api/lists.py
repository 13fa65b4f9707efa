from django.db.models import Q, QuerySet
from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.credentials.authentication import caller_if_any
from accounts.models import Player
from common.api.routes import TEXT, Terms
from common.api.shapes import CURSOR
from common.db.paging import page_of
from common.errors import malformed
from common.web import rate_limits
from common.web.addresses import address_key
from engine.shapes import About
from matches import limits, listings
from matches.api.filters import FILTERS, player_in, since_in, terms_in
from matches.api.terms import NO_SUCH_THING, WATCHING
from matches.models import Game
from matches.replay import export
from matches.shapes import ExportedReplay, GamePage

NDJSON = "application/x-ndjson"

_QUERY = {**FILTERS, **CURSOR}
_LIST: Terms = {"is_public": True, "refusals": [NO_SUCH_THING]}


@WATCHING.route(
    "GET /games",
    "listGames",
    query={"status": About(enum=Game.Status.values), **_QUERY},
    like=_LIST,
)
def all_games(request: Request, status: str | None = None) -> GamePage:
    """List games, newest first."""
    query, viewer = request.query_params, caller_if_any(request)
    games = _games_of(viewer, player_in(query, viewer), status or query.get("status"))
    games = games.filter(terms_in(query))
    if since := since_in(query):
        games = games.filter(Q(ended_at__gte=since) | Q(ended_at=None))
    page = page_of(games, query.get("cursor"), by=listings.NEWEST_FIRST)
    return {"games": [*map(listings.game_summary, page.rows)], "next": page.next}


@WATCHING.route("GET /games/active", "listActiveGames", query=_QUERY, like=_LIST)
def active_games(request: Request) -> GamePage:
    """List the games in play."""
    return all_games(request, Game.Status.ACTIVE)


@WATCHING.route(
    "GET /games/export",
    "exportGames",
    query={**FILTERS, "after": About("To resume: the `gameId` of the last whole line.")},
    replies={NDJSON: ExportedReplay, TEXT: str},
    like=_LIST,
)
def export_games(request: Request) -> StreamingHttpResponse:
    """Download finished games.

    A replay a line, in the order in which they ended. A client that accepts only text gets the
    same lines as that.
    """
    query = request.query_params
    games = export.exportable_games().filter(terms_in(query))
    if player := player_in(query, caller_if_any(request)):
        games = games.filter(pk__in=player.seats.values("game"))
    if since := since_in(query):
        games = games.filter(ended_at__gte=since)
    after = export.resumed_after(query["after"]) if query.get("after") else None
    if caller := request.user.pk or address_key(request.META.get("REMOTE_ADDR", "")):
        rate_limits.limit(f"game-exports:{caller}", limits.EXPORTS)
    kind = NDJSON if request.accepts(NDJSON) else f"{TEXT}; charset=utf-8"
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(export.lines_of(games, after), content_type=kind, headers=headers)


def _games_of(viewer: Player | None, player: Player | None, status: str | None) -> QuerySet[Game]:
    if status and status not in Game.Status.values:
        raise malformed(_("status: it is one of %s.") % ", ".join(Game.Status.values))
    if player and status == Game.Status.ACTIVE:
        return listings.games_in_play(viewer, of=player)
    games = listings.listed_games(viewer, of=player)
    return games.filter(status=status) if status else games
