"""Teaches django-allauth our rules for names, signing in and mail, and what the site lacks."""

from datetime import timedelta
from functools import cache
from typing import Any, NoReturn
from urllib.parse import urljoin, urlsplit

from allauth.account import app_settings
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import context as allauth_context
from allauth.socialaccount import app_settings as social_settings
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.http import MAX_URL_LENGTH
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import names
from accounts.models import Player
from accounts.players import check_name_is_free, free_name
from accounts.signing_in import addresses, lockout, recent_sign_in
from common.web.addresses import address_hash
from common.web.outward import OutsideService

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

    def render_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> Any:
        # Our letters are only in English, and allauth's own would be half in another language.
        with translation.override(settings.LANGUAGE_CODE):
            message = super().render_mail(template_prefix, email, context)
        # An unsent code or link is kept no longer than it works.
        if "code" in context:
            message.lifetime = timedelta(seconds=app_settings.LOGIN_BY_CODE_TIMEOUT)
        elif "key" in context:
            message.lifetime = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
        return message

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # allauth makes its links from the Host header, whose port the caller chooses.
        site = settings.GRIDLOCK_URL
        links = {
            key: urljoin(site, urlsplit(link).path)
            for key, link in context.items()
            if key.endswith("_url")
        }
        super().send_mail(template_prefix, email, {**context, **links, "site_url": site})

    def get_phone(self, user: Player) -> NoReturn:
        raise NoPhones


class LinkedLoginAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_app(self, request: HttpRequest, provider: str, client_id: str | None = None) -> Any:
        try:
            return super().get_app(request, provider, client_id)
        except SocialApp.DoesNotExist:
            raise NotConnected from None

    def get_requests_session(self) -> Any:
        session = super().get_requests_session()
        request = session.request

        def guarded(method: str, url: str, **options: Any) -> Any:
            with _login_service(urlsplit(url).netloc).call():
                return request(method, url, **options)

        session.request = guarded
        return session


@cache
def _login_service(host: str) -> OutsideService:
    return OutsideService(host, timeout_seconds=social_settings.REQUESTS_TIMEOUT)
