from functools import partial

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy

from accounts.rights import staff_who_may
from common.staff.admin_tools import ReasonForm
from fairplay.admin.acting import ActingAdmin
from fairplay.admin.forms import SuspectForm
from fairplay.models import Flag, Report
from fairplay.reports import close_report, flag_from_report
from matches.models import Game


@admin.register(Report)
class ReportAdmin(ActingAdmin):
    acts = ("close", "flag")
    searched_players = ("reporter", "player")
    list_display = ["__str__", "reason", "reporter", "made_at", "is_open", "outcome"]
    list_filter = ["is_open", "reason"]
    list_select_related = ["reporter", "player"]
    fields = ["about", "reason", "text", "reporter", "made_at", "is_open", "closed_by", "outcome"]

    @admin.display(description=gettext_lazy("About"))
    def about(self, made: Report) -> str:
        page = ("player", made.player.name) if made.player else ("game", made.game_id)
        return format_html('<a href="{}">{}</a>', reverse(page[0], args=[page[1]]), made)

    def close_view(self, request: HttpRequest, row_id: int) -> HttpResponse:
        actor = staff_who_may(request, "fairplay.close_report")
        made = get_object_or_404(Report, pk=row_id)
        note = gettext("It leaves the work queue, and nothing else changes.")
        words, close = (gettext("Close report"), note), partial(close_report, made, actor)
        return self.act(request, made, ReasonForm(request.POST or None), words, close)

    def flag_view(self, request: HttpRequest, row_id: int) -> HttpResponse:
        actor = staff_who_may(request, "fairplay.review_flag")
        made = get_object_or_404(Report, pk=row_id)
        form = SuspectForm(get_object_or_404(Game, pk=made.game_id), request.POST or None)

        def flag(reason: str) -> Flag:
            return flag_from_report(made, form.cleaned_data["suspect"], actor, reason)

        note = gettext("The report closes, and its game becomes the evidence of a flag.")
        return self.act(request, made, form, (gettext("Raise a flag"), note), flag)
