"""Ratings in the admin. They change only through a flag's sanctions or an event's corrections."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

import engine
from accounts.rights import staff_who_may
from accounts.search import SearchedByPlayer
from common.staff.admin_tools import ReadOnly, WithActs
from ratings.models import Rating, Season
from ratings.seasons import close_season

CHANGES_SHOWN = 100


@admin.register(Season)
class SeasonAdmin(ReadOnly, WithActs):
    acts = ("close",)
    list_display = ["__str__", "started_at", "ends_at", "is_closed"]
    ordering = ["-number"]

    def close_view(self, request: HttpRequest, row_id: int) -> HttpResponse:
        actor = staff_who_may(request, "ratings.close_season")
        return self.act_with_reason(
            request,
            get_object_or_404(Season, pk=row_id),
            lambda: close_season(row_id, actor),
            title=gettext("Close season"),
            note=gettext(
                "Its tables become permanent, every rating goes halfway back to 1500,"
                " and the next season begins. This can't be undone."
            ),
            logged_as="Closed",
            done=gettext("The season is closed."),
        )


@admin.register(Rating)
class RatingAdmin(ReadOnly, SearchedByPlayer):
    list_display = ["player", "pool", "rating", "matches", "is_listed"]
    list_select_related = ["player"]
    ordering = ["-id"]
    fields = ["player", "pool", "rating", "matches", "is_listed", "is_retired", "ledger"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Rating]:
        return super().get_queryset(request).exclude(player__bot_level__in=engine.LEVELS)

    @admin.display(description=_("Rating"))
    def rating(self, rating: Rating) -> int:
        return rating.shown

    @admin.display(description=_("Latest changes"))
    def ledger(self, rating: Rating) -> Any:
        rows = (
            (f"{c.at:%Y-%m-%d %H:%M}", c.get_kind_display(), c, f"{c.after:.1f}", c.reason)
            for c in rating.changes.order_by("-pk")[:CHANGES_SHOWN]
        )
        cells = format_html_join("", "<tr>" + "<td>{}</td>" * 5 + "</tr>", rows)
        return format_html("<table>{}</table>", cells)
