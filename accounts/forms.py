from typing import Any

from allauth.account import forms
from allauth.core import context

from accounts import turnstile


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    def clean(self) -> Any:
        cleaned = super().clean()
        if not self.errors:
            turnstile.check_visitor(context.request, "sign-up")
        return cleaned
