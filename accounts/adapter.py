"""Teaches django-allauth our rules for names, signing in and mail, and what the site lacks."""

import logging
from contextlib import suppress
from typing import Any, NoReturn
from urllib.parse import urljoin, urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import context as allauth_context
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.http import MAX_URL_LENGTH
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import addresses, lockout, names, recent_sign_in
from accounts.models import Player
from accounts.players import check_name_is_free, free_name
from common.errors import Refusal
from common.web.addresses import address_hash

logger = logging.getLogger(__name__)

# This is also what a locked account answers, so it must be true of both.
_NO_MATCH = gettext_lazy(
    "We couldn't sign you in with that. After five wrong passwords, "
    "wait five minutes or reset your password."
)
_PRIMARY_STAYS = gettext_lazy("An account keeps its primary address, and its last confirmed one.")


# allauth serves the routes of what a site lacks. Only some of its views catch its own errors.
class NoPhones(NotImplementedError, Http404):
    pass


class NotConnected(SocialApp.DoesNotExist, Http404):  # type: ignore[misc]
    pass


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _NO_MATCH,
        "email_password_mismatch": _NO_MATCH,
        "incorrect_password": _NO_MATCH,
        "too_many_login_attempts": gettext_lazy("Too many tries. Wait five minutes."),
        "cannot_remove_primary_email": _PRIMARY_STAYS,
    }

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

    def clean_email(self, email: str) -> str:
        MaxLengthValidator(addresses.MOST_CHARACTERS)(email)
        return email

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        return addresses.can_remove(email_address)

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        name = credentials.get("username") or ""
        if len(name) > names.MAX_TYPED:
            raise ValidationError(names.length_rule(), code="invalid_name")
        # The database folds only some case, and no Unicode forms.
        if player := Player.objects.named(name).first():
            credentials["username"] = player.username
        try:
            player = super().authenticate(request, **credentials)
        except lockout.LockedOut:
            make_password(credentials["password"])  # This takes as long as a wrong one would.
            return None
        if player:
            lockout.forget_tries(request, player)
        return player

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        super().pre_authenticate(request, **credentials)
        lockout.count_try(request, credentials.get("username") or credentials.get("email", ""))

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's own key includes the Host header, which the caller chooses.
        return names.name_key(credentials.get("email") or credentials.get("username", ""))

    def is_reauthentication_required(self, *, app: str, **options: Any) -> bool:
        request = allauth_context.request
        return not recent_sign_in.is_recent(request, request.user)

    def get_reauthentication_methods(self, user: Player) -> Any:
        again = {
            "id": "sign_in_again",
            "description": _("Sign in again"),
            "url": reverse("account_sign_in_again"),
        }
        return super().get_reauthentication_methods(user) or [again]

    def is_safe_url(self, url: str) -> bool:
        # allauth parses it, and so normalises its host, before Django looks at its length.
        try:
            return len(url) <= MAX_URL_LENGTH and bool(super().is_safe_url(url))
        except ValueError:
            return False

    def send_password_reset_mail(self, user: Player, email: str, context: dict[str, Any]) -> None:
        if addresses.can_reset_password(user, email):
            super().send_password_reset_mail(user, email, context)
        else:
            link = {"signup_url": reverse("account_signup")}
            self.send_mail("account/email/unknown_account", email, link)

    def send_notification_mail(self, *args: Any, **options: Any) -> None:
        # The change is already made, so the page must not say that it failed. It is logged.
        with suppress(Refusal):
            super().send_notification_mail(*args, **options)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # allauth makes its links from the Host header, whose port the caller chooses.
        site = settings.GRIDLOCK_URL
        links = {
            key: urljoin(site, urlsplit(link).path)
            for key, link in context.items()
            if key.endswith("_url")
        }
        try:
            super().send_mail(template_prefix, email, {**context, **links, "site_url": site})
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
