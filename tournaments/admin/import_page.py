"""Entrants from a CSV: a file, then its preview, then all of it at once."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin import ModelAdmin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import Player
from common.errors import Refusal, malformed
from tournaments import importing
from tournaments.admin.acts import staff_of
from tournaments.entries import room_in
from tournaments.models import MOST_ENTRANTS, Tournament
from tournaments.sheets.reading import MOST_BYTES

MOST_LINES_SHOWN = 1000


class FileForm(forms.Form):
    file = forms.FileField(
        label=_("CSV file"), widget=forms.FileInput({"accept": ".csv,.tsv,.txt,text/csv"})
    )


def import_page(admin: ModelAdmin[Any], request: HttpRequest, event: Tournament) -> HttpResponse:
    is_upload = request.method == "POST" and "players" not in request.POST
    form = FileForm(request.POST, request.FILES) if is_upload else FileForm()
    preview: dict[str, Any] = {}
    try:
        importing.check_takes_imports(event)
        if "players" in request.POST:
            return _confirm(request, event)
        if form.is_valid():
            preview = _preview(event, form.cleaned_data["file"].read(MOST_BYTES + 1))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    context = {
        **admin.admin_site.each_context(request),
        "opts": admin.opts,
        "original": event,
        "title": _("Import entrants"),
        "form": form,
        **preview,
    }
    return TemplateResponse(request, "admin/tournaments/tournament/import.html", context)


def _preview(event: Tournament, content: bytes) -> dict[str, Any]:
    lines = importing.preview_import(event, content)
    faults = [line for line in lines if line.fault]
    players = [line.player.pk for line in lines if line.player and not (line.fault or line.remark)]
    return {
        "lines": (faults or lines)[:MOST_LINES_SHOWN],
        "lines_left_off": max(len(faults or lines) - MOST_LINES_SHOWN, 0),
        "faults": len(faults),
        "players": players,
        "room": room_in(event),
    }


def _confirm(request: HttpRequest, event: Tournament) -> HttpResponse:
    ids = request.POST["players"].split(",", MOST_ENTRANTS)
    found = {} if "\0" in request.POST["players"] else Player.objects.in_bulk(ids)
    if set(ids) != found.keys():
        raise malformed(str(_("Some of those players no longer exist. Send the file again.")))
    count = importing.enter_free_of_charge(event.pk, [found[pk] for pk in ids], staff_of(request))
    messages.success(request, ngettext("%d player entered.", "%d players entered.", count) % count)
    return redirect("admin:tournaments_tournament_change", event.pk)
