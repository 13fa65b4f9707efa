"""The page on which a person changes their name and colours."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.credentials.identity import signed_in
from accounts.models import Player
from accounts.names import MAX_TYPED
from accounts.profiles import NAME_KEPT_FOR, change_profile
from common.errors import Refusal
from common.web.forms.stale_edits import FreshForm


class ProfileForm(FreshForm, forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_TYPED)
    main = forms.CharField(label=gettext_lazy("Main colour"), widget=forms.ColorInput)
    accent = forms.CharField(label=gettext_lazy("Accent"), widget=forms.ColorInput)

    def __init__(self, player: Player, data: Any) -> None:
        main, accent = player.colours
        super().__init__(data, initial={"name": player.name, "main": main, "accent": accent})
        rule = _(
            "After a change, you keep the name for %d days. You sign in with the new one, "
            "and anybody may take the old one."
        )
        self.fields["name"].help_text = rule % NAME_KEPT_FOR.days


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def edit_profile(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    form = ProfileForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        given = form.cleaned_data
        try:
            change_profile(player, name=given["name"], colours=[given["main"], given["accent"]])
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, _("Your profile is saved."))
            return redirect("account")
    return render(request, "portal/edit_profile.html", {"form": form})
