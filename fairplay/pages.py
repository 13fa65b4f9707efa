"""The form on which a player reports a game or a name."""

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.credentials.identity import player_of
from accounts.models import Player
from accounts.players import is_hidden_from
from common.errors import Refusal
from fairplay.models import MOST_REPORT_CHARACTERS, Report
from fairplay.reports import report
from matches.access import find_game
from matches.models import Game


class ReportForm(forms.Form):
    text = forms.CharField(
        label=_("What should staff look at?"),
        help_text=_("Only staff read this. Nobody else learns who made the report."),
        required=False,
        max_length=MOST_REPORT_CHARACTERS,
        widget=forms.Textarea({"rows": 5}),
    )


class GameReportForm(ReportForm):
    reason = forms.ChoiceField(label=_("What is wrong?"), choices=Report.Reason, required=False)


def report_game(request: HttpRequest, game_id: str) -> HttpResponse:
    game = find_game(player_of(request), game_id)
    return _report_page(request, game, game.get_absolute_url())


def report_name(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.named(name), is_active=True)
    if is_hidden_from(player_of(request), player):
        raise Http404
    return _report_page(request, player, reverse("player", args=[player.username]))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def _report_page(request: HttpRequest, subject: Game | Player, back: str) -> HttpResponse:
    reporter = player_of(request)
    if reporter is None:
        return redirect_to_login(request.path)
    kind = GameReportForm if isinstance(subject, Game) else ReportForm
    form, status = kind(request.POST if request.method == "POST" else None), 400
    try:
        if form.is_valid():
            report(reporter, subject, **form.cleaned_data)
            messages.success(request, _("Thank you. Staff will look at your report."))
            return redirect(back)
    except Refusal as refusal:
        form.add_error(None, refusal.message)
        status = refusal.status
    context = {
        "game" if isinstance(subject, Game) else "player": subject,
        "form": form,
        "back": back,
    }
    return render(request, "fairplay/report.html", context, status=status if form.errors else 200)


urlpatterns = [
    path("games/<slug:game_id>/report", report_game, name="report_game"),
    path("players/<str:name>/report", report_name, name="report_name"),
]
