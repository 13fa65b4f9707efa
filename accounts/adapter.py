"""Teaches django-allauth our rules for names, and which ways of signing in the site lacks."""

import logging
from typing import Any, NoReturn

from allauth.account.adapter import DefaultAccountAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Player
from accounts.players import check_name_is_free, free_name
from common.addresses import address_hash
from common.errors import Refusal

logger = logging.getLogger(__name__)


# allauth serves the routes of what a site lacks. Only some of its views catch its own errors.
class NoPhones(NotImplementedError, Http404):
    pass


class NotConnected(SocialApp.DoesNotExist, Http404):  # type: ignore[misc]
    pass


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        name: str = Player.normalize_username(username)
        if shallow:
            names.validate_name(name)
        else:
            check_name_is_free(name)
        return name

    def generate_unique_username(self, txts: list[str | None], regex: object = None) -> str:
        return free_name(next(filter(None, txts), "").partition("@")[0])

    def new_user(self, request: HttpRequest) -> Player:
        return Player(address_hash=address_hash(request.META.get("REMOTE_ADDR", "")))

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        # The database folds only some case, and no Unicode forms.
        if player := Player.objects.named(credentials.get("username") or "").first():
            credentials["username"] = player.username
        return super().authenticate(request, **credentials)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Could not send mail (EMAIL_URL): %r", error)
            message = _(
                "We couldn't send you mail. Try again in a few minutes. "
                "If you were signing up, your account is made: sign in to get the link."
            )
            raise Refusal(503, "mail_unavailable", message, retry_after=180) from None

    def get_phone(self, user: Player) -> NoReturn:
        raise NoPhones


class LinkedLoginAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_app(self, request: HttpRequest, provider: str, client_id: str | None = None) -> Any:
        try:
            return super().get_app(request, provider, client_id)
        except SocialApp.DoesNotExist:
            raise NotConnected from None
