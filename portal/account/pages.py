"""The pages on which a player takes their data, or goes."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from accounts.credentials.identity import signed_in
from accounts.models import Player
from accounts.names import MAX_CODE_POINTS, name_key
from accounts.signing_in.recent_sign_in import is_recent
from gateway.agents import owned_agent
from portal.account.deletion import delete_account, delete_owned_agent, why_not_deletable
from portal.account.export import export_response
from wallet.store.records import open_requests_of
from wallet.summary import summary_of


class DeletionForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Type your name to confirm"),
        max_length=MAX_CODE_POINTS,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, player: Player, data: Any) -> None:
        super().__init__(data)
        self.player = player

    def clean_name(self) -> None:
        if name_key(self.cleaned_data["name"]) != name_key(self.player.name):
            raise forms.ValidationError(_("That is not this account's name."))


@require_GET
@login_required
def export_page(request: HttpRequest) -> HttpResponseBase:
    player = signed_in(request)
    if is_recent(request, player):
        return export_response(player)
    # A form that led straight to the file would stay on the screen, with the password in it.
    asking = get_adapter(request).get_reauthentication_methods(player)[0]["url"]
    return redirect_to_login(f"{reverse('account')}?download", asking)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
@reauthentication_required  # type: ignore[untyped-decorator]
def delete_page(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    form = DeletionForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        delete_account(player)
        logout(request)
        messages.success(request, _("Your account is deleted. Thank you for playing."))
        return redirect("front")
    context = {
        "form": form,
        "refusal": why_not_deletable(player),
        "summary": summary_of(player),
        "open_refunds": open_requests_of(player.pk),
        "games": player.seats.in_play().values("game").distinct().count(),
        "agents": player.agents.filter(is_active=True).count(),
    }
    return render(request, "portal/delete_account.html", context)


@require_POST
@login_required
def delete_agent(request: HttpRequest, agent_id: str) -> HttpResponse:
    agent = owned_agent(signed_in(request), agent_id).player
    delete_owned_agent(agent)
    messages.success(request, _("%s is deleted.") % agent.name)
    return redirect("agents")
