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

from accounts.credentials.identity import signed_in
from accounts.models import Player
from common.errors import Refusal, malformed
from tournaments.entering import imports
from tournaments.entering.entries import room_in
from tournaments.models import MOST_ENTRANTS, Tournament
from tournaments.sheets.reading import MOST_BYTES, USUAL_ENCODING, WRONG_ENCODING

MOST_LINES_SHOWN = 1000
ENCODINGS = {
    USUAL_ENCODING: "UTF-8",
    "windows-1252": _("Western European (Windows-1252)"),
    "macintosh": _("Western European (Mac)"),
    "windows-1250": _("Central European (Windows-1250)"),
    "iso-8859-2": _("Central European (ISO 8859-2)"),
    "windows-1251": _("Cyrillic (Windows-1251)"),
    "koi8-r": _("Cyrillic (KOI8-R)"),
    "windows-1253": _("Greek (Windows-1253)"),
    "windows-1254": _("Turkish (Windows-1254)"),
    "windows-1255": _("Hebrew (Windows-1255)"),
    "windows-1256": _("Arabic (Windows-1256)"),
    "windows-1257": _("Baltic (Windows-1257)"),
    "windows-1258": _("Vietnamese (Windows-1258)"),
    "windows-874": _("Thai (Windows-874)"),
    "shift_jis": _("Japanese (Shift JIS)"),
    "gb18030": _("Simplified Chinese (GB 18030)"),
    "big5": _("Traditional Chinese (Big5)"),
    "euc-kr": _("Korean (EUC-KR)"),
    "utf-16le": "UTF-16 LE",
    "utf-16be": "UTF-16 BE",
}
WAY_OUT = _("Save the file as UTF-8, or choose its encoding below and send it again.")


class FileForm(forms.Form):
    file = forms.FileField(
        label=_("CSV file"), widget=forms.FileInput({"accept": ".csv,.tsv,.txt,text/csv"})
    )
    encoding = forms.ChoiceField(label=_("Encoding"), choices=ENCODINGS, required=False)


def import_page(admin: ModelAdmin[Any], request: HttpRequest, event: Tournament) -> HttpResponse:
    is_upload = request.method == "POST" and "players" not in request.POST
    form = FileForm(request.POST, request.FILES) if is_upload else FileForm()
    preview: dict[str, Any] = {}
    try:
        imports.check_takes_imports(event)
        if "players" in request.POST:
            return _confirm(request, event)
        if form.is_valid():
            content = form.cleaned_data["file"].read(MOST_BYTES + 1)
            encoding = form.cleaned_data["encoding"] or USUAL_ENCODING
            preview = _preview(event, content, encoding, signed_in(request))
    except Refusal as refusal:
        way_out = f" {WAY_OUT}" if refusal.code == WRONG_ENCODING else ""
        messages.error(request, f"{refusal.message}{way_out}")
    context = {
        **admin.admin_site.each_context(request),
        "opts": admin.opts,
        "original": event,
        "title": _("Import entrants"),
        "form": form,
        **preview,
    }
    return TemplateResponse(request, "admin/tournaments/tournament/import.html", context)


def _preview(event: Tournament, content: bytes, encoding: str, actor: Player) -> dict[str, Any]:
    lines = imports.preview_import(event, content, encoding, actor)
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
    count = imports.enter_free_of_charge(event.pk, [found[pk] for pk in ids], signed_in(request))
    messages.success(request, ngettext("%d player entered.", "%d players entered.", count) % count)
    return redirect("admin:tournaments_tournament_change", event.pk)
