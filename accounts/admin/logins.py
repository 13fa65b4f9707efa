"""django-allauth's own lists, made to count, search and filter as a large table must."""

from typing import Any

from allauth.account import admin as account
from allauth.account.models import EmailAddress
from allauth.mfa import admin as mfa
from allauth.mfa.models import Authenticator
from allauth.socialaccount import admin as social
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.search import SearchedByPlayer

admin.site.unregister([EmailAddress, Authenticator, SocialAccount, SocialToken])


class LoginsAdmin(SearchedByPlayer):
    searched_players = ("user",)
    list_select_related = ["user"]
    list_filter = ()
    search_help_text = _("A player's id, e-mail address, or the start of their name.")


@admin.register(EmailAddress)
class EmailAddressAdmin(LoginsAdmin, account.EmailAddressAdmin):  # type: ignore[misc]
    def search(self, request: HttpRequest, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        named = rows.filter(email=term.strip().lower())
        return named if named.exists() else super().search(request, rows, term)


@admin.register(Authenticator)
class AuthenticatorAdmin(LoginsAdmin, mfa.AuthenticatorAdmin):  # type: ignore[misc]
    pass


@admin.register(SocialAccount)
class SocialAccountAdmin(LoginsAdmin, social.SocialAccountAdmin):  # type: ignore[misc]
    pass


@admin.register(SocialToken)
class SocialTokenAdmin(LoginsAdmin, social.SocialTokenAdmin):  # type: ignore[misc]
    searched_players = ("account__user",)
    list_select_related = ["app", "account__user"]
