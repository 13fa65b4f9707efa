from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Player
from accounts.names import name_key
from accounts.rights import staff_who_may
from common.errors import Refusal
from common.staff.admin_tools import ReasonForm, action_form_page
from portal.account.merge import check_can_merge, merge_accounts
from wallet.ledger.balances import balance_of
from wallet.models import Wallet


class MergeForm(ReasonForm):
    keep = forms.CharField(
        label=gettext_lazy("Account to keep"),
        max_length=254,
        help_text=gettext_lazy("Its whole name, its id or its e-mail address."),
    )
    confirmed = forms.CharField(widget=forms.HiddenInput, required=False)
    field_order = ["keep", "reason"]

    def clean_keep(self) -> Player:
        term = self.cleaned_data["keep"]
        # Anybody can add an address, so only a confirmed one names an account.
        confirmed = EmailAddress.objects.filter(email=term.lower(), verified=True)
        ids = [term, *confirmed.values_list("user", flat=True)]
        named = Q(pk__in=ids) | Q(name_key=name_key(term)) | Q(email__in={term, term.lower()})
        found = list(Player.objects.filter(named)[:2])
        if len(found) != 1:
            raise forms.ValidationError(_("That does not name exactly one player."))
        return found[0]


@admin.site.admin_view
def merge_page(request: HttpRequest, player_id: str) -> HttpResponse:
    """A merge can't be undone, so staff are first shown who the two are."""
    actor = staff_who_may(request, "wallet.merge_accounts")
    wallet, wallets = get_object_or_404(Wallet, pk=player_id), admin.site.get_model_admin(Wallet)
    source, form, title = wallet.player, MergeForm(request.POST or None), _("Merge")
    note = (
        _("%s is closed. Their games, credits, agents and logins go to the account that is kept.")
        % source
    )
    if form.is_valid():
        target, reason = form.cleaned_data["keep"], form.cleaned_data["reason"]
        try:
            check_can_merge(source, target)
            if form.cleaned_data["confirmed"] == target.pk:
                with transaction.atomic():
                    merge_accounts(source, target, actor)
                    for each in Wallet.objects.filter(pk__in=[source.pk, target.pk]):
                        wallets.log_change(
                            request, each, f"Merged {source.pk} into {target.pk}: {reason}"
                        )
                messages.success(request, _("The accounts are merged."))
                return redirect("admin:wallet_wallet_change", target.pk)
            form = MergeForm({**request.POST.dict(), "confirmed": target.pk})
            title = _("Confirm the merge")
            note = _("Close %(source)s, and keep %(target)s? This can't be undone.") % {
                "source": _describe(source),
                "target": _describe(target),
            }
        except Refusal as refused:
            form.add_error(None, refused.message)
    return action_form_page(wallets, request, wallet, form, title, note)


def _describe(player: Player) -> str:
    facts = {
        "name": player,
        "email": player.email or "-",
        "balance": balance_of(player),
        "games": player.seats.count(),
    }
    return _("%(name)s (%(email)s, %(balance)d credits, %(games)d games)") % facts
