"""Teaches django-allauth our rules for names."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from accounts import names
from accounts.models import Player
from accounts.players import check_name_is_free, free_name
from common.addresses import address_hash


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
