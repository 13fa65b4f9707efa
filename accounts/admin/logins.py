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

from accounts.search import ids_matching
from common.staff.admin_tools import LargeTableAdmin

admin.site.unregister([EmailAddress, Authenticator, SocialAccount, SocialToken])


class LoginsAdmin(LargeTableAdmin):
    player_field = "user"
    list_filter = ()
    search_help_text = _("A player's id, e-mail address, or the start of their name.")

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [self.player_field]

    def get_list_select_related(self, request: HttpRequest) -> list[str]:
        return [self.player_field]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not search_term:
            return queryset, False
        theirs = {f"{self.player_field}__in": ids_matching(request, search_term)}
        return queryset.filter(**theirs), False


@admin.register(EmailAddress)
class EmailAddressAdmin(LoginsAdmin, account.EmailAddressAdmin):  # type: ignore[misc]
    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if search_term and (named := queryset.filter(email=search_term.strip().lower())).exists():
            return named, False
        return super().get_search_results(request, queryset, search_term)


@admin.register(Authenticator)
class AuthenticatorAdmin(LoginsAdmin, mfa.AuthenticatorAdmin):  # type: ignore[misc]
    pass


@admin.register(SocialAccount)
class SocialAccountAdmin(LoginsAdmin, social.SocialAccountAdmin):  # type: ignore[misc]
    pass


@admin.register(SocialToken)
class SocialTokenAdmin(LoginsAdmin, social.SocialTokenAdmin):  # type: ignore[misc]
    player_field = "account__user"

    def get_list_select_related(self, request: HttpRequest) -> list[str]:
        return ["app", self.player_field]
