"""The sign-up pages ask for agreement to the terms. The app's route has a form of its own."""

from typing import Any

from allauth.account import forms as account_forms
from allauth.socialaccount import forms as social_forms
from django import forms
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.models import Player
from wallet.ledger.wallets import wallet_of
from wallet.models import Agreement, Shop
from wallet.store.buying.agreements import age_statement, kept, terms_in_force


class Agreeing(forms.Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.shop, self.terms = Shop.current(), terms_in_force()
        if not self.shop.asks_at_sign_up:
            return
        link = format_html(
            '<a href="{}" target="_blank">{}</a>', reverse("terms"), _("terms of use")
        )
        label = format_html(
            "<span>{} {}</span>",
            format_html(_("I agree to the %s.") % "{}", link),
            age_statement(self.shop.minimum_age),
        )
        # The box's value is the version that was on the page.
        box = forms.CheckboxInput({"value": self.terms.version})
        errors = {"required": _("To sign up, you need to agree.")}
        self.fields["agrees"] = forms.BooleanField(label=label, widget=box, error_messages=errors)

    def clean_agrees(self) -> bool:
        if self.data["agrees"] not in ("on", self.terms.version):
            raise forms.ValidationError(_("The terms have just changed. Please read them again."))
        return True

    def custom_signup(self, request: HttpRequest, user: Player) -> None:
        """allauth calls this once the account is saved."""
        if "agrees" in self.fields:
            Agreement.objects.create(
                wallet=wallet_of(user),
                terms=kept(self.terms),
                minimum_age=self.shop.minimum_age,
                way=Agreement.Way.SIGN_UP,
                at=timezone.now(),
            )


class SignupForm(Agreeing, account_forms.SignupForm):  # type: ignore[misc]
    pass


class LinkedSignupForm(Agreeing, social_forms.SignupForm):  # type: ignore[misc]
    pass
