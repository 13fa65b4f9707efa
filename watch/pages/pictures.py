"""Boards as SVG, link previews as PNG, and clips as GIF."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from accounts.credentials.identity import player_reading
from accounts.models import Player
from accounts.players import find_player
from common.api.refusals import refusal_response
from common.errors import Refusal
from matches.pages.pictures import svg_response
from matches.play.snapshots import Snapshot, read_snapshot
from matches.play.turn_forms import whole_number
from matches.replay.positions import position_after, viewpoint_in
from toolkit.hindsight import view_from
from tournaments.access import check_may_see
from tournaments.changes import find_tournament
from watch import previews
from watch.clips import clip_of, stretch_in
from watch.drawing.cards import Card

# Nothing can clear a browser's cache, so what it keeps must be gone before a restore is over.
KEEP_SECONDS = 60


def _of_game(draw: Callable[[HttpRequest, Snapshot], HttpResponse]) -> Callable[..., HttpResponse]:
    """A public game's picture costs no session. A private game's stays out of shared caches."""

    @require_safe
    def view(request: HttpRequest, game_id: str) -> HttpResponse:
        snapshot = read_snapshot(game_id)
        if not snapshot.series.is_private:
            return draw(request, snapshot)
        snapshot.check_may_see(_reader_if_known(request))
        response = draw(request, snapshot)
        patch_cache_control(response, private=True)
        return response

    return view


@_of_game
def game_picture(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    """The spectator's view, whoever asks, unless the game is over and `?view=` names another.

    With `?at=`, or the right `?revision=`, it may be kept.
    """
    at = whole_number(request.GET, "at")
    view = view_from(position_after(snapshot, at), viewpoint_in(request.GET, snapshot))
    lasting = at is not None or request.GET.get("revision") == str(snapshot.game.revision)
    picture = snapshot.series.rules.picture(view)
    return svg_response(picture, keep_seconds=KEEP_SECONDS if lasting else 0)


@require_safe
def game_clip(request: HttpRequest, game_id: str) -> HttpResponse:
    try:
        return _clip(request, game_id)
    except Refusal as refusal:
        if request.accepts("text/html"):
            raise
        return refusal_response(refusal)


@_of_game
def _clip(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    stretch = stretch_in(request.GET, snapshot)
    gif = clip_of(snapshot, stretch, asked_from=_address(request))
    name = f"gridlock-{snapshot.game.pk}-{stretch.first}-{stretch.last}.gif"
    response = HttpResponse(gif, content_type="image/gif")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    patch_cache_control(response, public=True, max_age=KEEP_SECONDS)
    return response


@require_safe
def site_preview(request: HttpRequest) -> HttpResponse:
    return png_response(request, previews.site_card())


@_of_game
def game_preview(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    return png_response(request, previews.game_card(snapshot, whole_number(request.GET, "at")))


@require_safe
def player_preview(request: HttpRequest, player_id: str) -> HttpResponse:
    return png_response(request, previews.player_card(find_player(player_id)))


@require_safe
def event_preview(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = find_tournament(tournament_id)
    if not tournament.is_private:
        return png_response(request, previews.event_card(tournament))
    check_may_see(_reader_if_known(request), tournament)
    response = png_response(request, previews.event_card(tournament))
    patch_cache_control(response, private=True)
    return response


def _reader_if_known(request: HttpRequest) -> Player | None:
    """A bad key gets no 401, which would tell a private thing from one that never was."""
    try:
        return player_reading(request.headers)
    except Refusal:
        return None


def png_response(request: HttpRequest, card: Card) -> HttpResponse:
    png = previews.png_of(card, asked_from=_address(request))
    response = HttpResponse(png, content_type="image/png")
    patch_cache_control(response, public=True, max_age=KEEP_SECONDS)
    return response


def _address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
