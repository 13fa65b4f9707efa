from allauth.core import context
from django import forms
from django.http import HttpRequest

from accounts.models import Player
from accounts.signing_in import turnstile


class BaseSignupForm(forms.Form):
    """allauth builds every way to sign up on this: the page, the app's route and linked logins."""

    def full_clean(self) -> None:
        super().full_clean()
        # A token is good only once, so it is not spent on a form that has a mistake in it.
        if self.is_bound and not self.errors:
            try:
                turnstile.check_token(context.request, self.data.get(turnstile.FIELD), "sign-up")
            except forms.ValidationError as error:
                self.add_error(None, error)

    def signup(self, request: HttpRequest, user: Player) -> None:
        """allauth requires this hook. The form has no fields of its own to save."""
