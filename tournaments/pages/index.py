"""/tournaments: what is running, what is to come, and what is over."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.credentials.identity import player_of
from accounts.models import Player
from common.db.paging import page_of
from tournaments import listings
from tournaments.hosting.events import open_events_of
from tournaments.models import Entry, Tournament
from tournaments.pages import wording

PAST_ON_A_PAGE = 20
Status = Tournament.Status


@require_safe
@never_cache
def tournaments_page(request: HttpRequest) -> HttpResponse:
    me, cursor = player_of(request), request.GET.get("cursor")
    events = listings.listed_tournaments(me)
    soonest = events.exclude(status__in=Tournament.OVER).order_by("is_hosted", "starts_at", "id")
    ahead = list(soonest[: listings.MOST_CONSIDERED])
    ended = events.filter(Q(status=Status.FINISHED) | _cancelled_on(me))
    past = page_of(ended, cursor, by=listings.LATEST_FIRST, size=PAST_ON_A_PAGE)
    context = {
        "running": [(each, wording.progress_in_words(each)) for each in ahead if each.is_running],
        "coming": [(each, wording.progress_in_words(each)) for each in ahead if each.is_coming],
        "hosted": open_events_of(me).order_by("-created_at") if me else (),
        "past": past,
    }
    return render(request, "tournaments/list.html", context)


def _cancelled_on(me: Player | None) -> Q:
    """A cancelled event is listed only to those who were in it, or whose agents were."""
    if me is None:
        return Q(pk__in=[])
    players = [me.pk, *me.agents.values_list("pk", flat=True)]
    theirs = Entry.objects.filter(player__in=players, tournament__status=Status.CANCELLED)
    return Q(pk__in=theirs.exclude(status=Entry.Status.LEFT).values("tournament"))
