"""Guests play without an account, and keep their games when they get one."""

import secrets
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.http import HttpRequest

from accounts.lifecycle import merging_players
from accounts.models import Player
from accounts.players import free_name
from common import rate_limits
from common.addresses import address_key
from common.errors import Refusal

SESSION_KEY = "guest_id"
NEW_GUESTS = rate_limits.Rate(per_second=1 / 60, burst=60)


def start_guest(session: SessionBase, remote_address: str) -> Player:
    if address := address_key(remote_address):
        rate_limits.limit(f"guests:{address}", NEW_GUESTS)
    name = free_name(f"Guest{secrets.randbelow(900_000) + 100_000}")
    guest = Player.objects.create_user(name, kind=Player.Kind.GUEST)
    session[SESSION_KEY] = guest.pk
    # A new key, as at any sign-in: whoever knew the old one must not become this guest.
    session.cycle_key()
    return guest


def guest_in(session: SessionBase) -> Player | None:
    guest_id = session.get(SESSION_KEY)
    return Player.objects.filter(pk=guest_id, is_active=True).first() if guest_id else None


def adopt_guest(request: HttpRequest, user: Player, **_signal: Any) -> None:
    """At sign-in, what this session did as a guest becomes the account's."""
    guest = guest_in(request.session)
    if guest is None:
        return
    try:
        with transaction.atomic():
            merging_players.send(sender=Player, source=guest, target=user)
            Player.objects.filter(pk=guest.pk).update(is_active=False, merged_into=user)
    except Refusal:
        return  # They are playing each other. Signing in still works, and the guest stays apart.
    del request.session[SESSION_KEY]
