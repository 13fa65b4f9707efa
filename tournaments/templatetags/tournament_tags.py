from typing import Any

from django import template
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Player
from matches.models import Series
from tournaments.models import Tournament
from tournaments.news.entrants import news_on_page

# static/site/entrant-bar.js writes it.
DISMISSED_COOKIE = "dismissed_news"

register = template.Library()


@register.inclusion_tag("tournaments/entrant_bar.html")
def entrant_bar(request: HttpRequest, me: Player) -> dict[str, Any]:
    dismissed = request.COOKIES.get(DISMISSED_COOKIE, "").split(".")
    every = news_on_page(request, me)
    news = [each for each in every if each["noticeId"] not in dismissed]
    said = [
        each
        for each in every
        if (latest := each["announcement"]) and f"said-{latest['announcementId']}" not in dismissed
    ]
    return {"news": news, "announcements": said, "here": request.path, "now": timezone.now()}


@register.simple_tag
def tournament_of(series: Series) -> Tournament | None:
    if series.kind != Series.Kind.EVENT:
        return None
    return Tournament.objects.filter(rounds__pairings__series=series).first()
