from typing import Any

from django import template

from accounts.credentials.identity import player_of
from tournaments.models import Tournament
from tournaments.planning.rights import may_run
from tournaments.viewing.links import link_of

register = template.Library()


@register.inclusion_tag("tournaments/viewing_link.html", takes_context=True)
def viewing_link(context: template.Context, tournament: Tournament) -> dict[str, Any]:
    """Nothing, unless the event is private and the reader runs it."""
    me = player_of(context["request"]) if tournament.is_private else None
    return {"link": link_of(tournament, me) if me and may_run(me, tournament) else None}
