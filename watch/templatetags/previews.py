"""Open Graph and Twitter tags. None of them asks the database anything."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from matches.models import Game, Seat
from matches.play.turn_forms import whole_number
from tournaments.models import Tournament
from tournaments.pages.wording import progress_in_words
from watch.drawing.cards import HEIGHT, WIDTH

register = template.Library()
TEMPLATE = "watch/preview.html"


@register.inclusion_tag(TEMPLATE, takes_context=True)
def site_preview(context: template.Context) -> dict[str, Any]:
    about = _("Deep board games for people and bots. Play in your browser, with no account.")
    # An error page may have no request.
    is_front = (request := context.get("request")) and request.path == "/"
    return tags_of("Gridlock", about, reverse("site_preview"), "/" if is_front else None)


@register.inclusion_tag(TEMPLATE, takes_context=True)
def game_preview(context: template.Context, game: Game, seats: Sequence[Seat]) -> dict[str, Any]:
    """A link to a move shows that move. Otherwise the picture's address changes with the game."""
    at = whole_number(context["request"].GET, "at")
    query = urlencode({"revision": game.revision} if at is None else {"at": at})
    title = f"{' – '.join(seat.player.name for seat in seats)} · {_(game.series.rules.title)}"
    about = _("Watch the replay") if game.is_over else _("Watch it live, with no account")
    picture = f"{reverse('game_preview', args=[game.pk])}?{query}"
    return tags_of(
        title, about, picture, game.get_absolute_url() + ("" if at is None else f"?{query}")
    )


@register.inclusion_tag(TEMPLATE)
def player_preview(player: Player) -> dict[str, Any]:
    about = _("Ratings, record and replays on Gridlock")
    picture = reverse("player_preview", args=[player.pk])
    return tags_of(player.name, about, picture, reverse("player", args=[player.username]))


@register.inclusion_tag(TEMPLATE, takes_context=True)
def event_preview(context: template.Context, tournament: Tournament) -> dict[str, Any]:
    about = f"{_('Tournament')} · {_(tournament.form.title)} · {progress_in_words(tournament)}"
    picture = f"{reverse('event_preview', args=[tournament.pk])}?revision={tournament.revision}"
    return tags_of(tournament.name, about, picture, context["request"].path)


@register.inclusion_tag(TEMPLATE)
def preview_of(tags: dict[str, Any]) -> dict[str, Any]:
    """For a page whose view has called `tags_of` itself."""
    return tags


def tags_of(title: str, about: str, picture: str, path: str | None) -> dict[str, Any]:
    return {
        "title": title,
        "about": about,
        "url": path and settings.GRIDLOCK_URL + path,
        "picture": settings.GRIDLOCK_URL + picture,
        "width": str(WIDTH),
        "height": str(HEIGHT),
    }
