"""Guests play without an account, and keep their games when they get one."""

import secrets
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, Model, OuterRef
from django.http import HttpRequest
from django.utils import timezone

from accounts.lifecycle import merging_players
from accounts.models import GuestClaim, Notice, Player
from accounts.players import free_name
from common.db.locks import locked
from common.db.prepared import Lookup
from common.errors import Refusal
from common.web import rate_limits
from common.web.addresses import address_key

SESSION_KEY = "guest_id"
_RENEWED_ON = "guest_renewed_on"
_CLEARED_AT_ONCE = 500
NEW_GUESTS = rate_limits.Rate(per_second=1 / 60, burst=60)

cleared_with_guests: set[type[Model]] = {Notice}
"""A row of any other kind keeps its guest."""

_active_player = Lookup(lambda player_id: Player.objects.filter(pk=player_id, is_active=True))


def start_guest(session: SessionBase, remote_address: str) -> Player:
    if address := address_key(remote_address):
        rate_limits.limit(f"guests:{address}", NEW_GUESTS)
    name = free_name(f"Guest{secrets.randbelow(900_000) + 100_000}")
    guest = Player.objects.create_user(name, kind=Player.Kind.GUEST)
    session[SESSION_KEY] = guest.pk
    renew(session)
    # A new key, as at any sign-in: whoever knew the old one must not become this guest.
    session.cycle_key()
    return guest


def guest_in(session: SessionBase) -> Player | None:
    guest_id = session.get(SESSION_KEY)
    return next(iter(_active_player(guest_id)), None) if guest_id else None


def renew(session: SessionBase) -> None:
    """A session's life starts afresh when it is saved, so a guest's is changed once a day."""
    today = timezone.now().date().isoformat()
    if session.get(_RENEWED_ON) != today:
        session[_RENEWED_ON] = today


def claim_guest(request: HttpRequest | None, user: Player, **_signal: Any) -> None:
    """Only a session that is the guest, and has just made or opened the account, can do this."""
    if request and (guest := guest_in(request.session)):
        GuestClaim.objects.get_or_create(account=user, guest=guest)


def drop_claims(user: Player, **_signal: Any) -> None:
    """At a password reset. Whoever made the account may have given another person's address."""
    if user.last_login is None:
        user.guest_claims.all().delete()


def adopt_guests(request: HttpRequest, user: Player, **_signal: Any) -> None:
    """At sign-in, what was done as a guest, here or where they signed up, becomes the account's."""
    claim_guest(request, user)
    request.session.pop(SESSION_KEY, None)
    for guest_id in user.guest_claims.values_list("guest", flat=True):
        # While the two are playing each other, the claim waits for a later sign-in.
        with suppress(Refusal):
            _adopt(guest_id, user)


@transaction.atomic
def _adopt(guest_id: str, account: Player) -> None:
    # The lock keeps two accounts that have claimed one guest from each getting a part.
    if guest := locked(Player.objects.filter(pk=guest_id, is_active=True)).first():
        merging_players.send(sender=Player, source=guest, target=account)
        Player.objects.filter(pk=guest_id).update(is_active=False, merged_into=account)
    GuestClaim.objects.filter(guest=guest_id).delete()


def clear_lost_guests() -> None:
    """Deletes guests whom no session can open, and to whom no game, entry or other record leads."""
    now = timezone.now()
    # A newer guest's session may not be saved yet.
    lost = Player.objects.filter(
        kind=Player.Kind.GUEST, merged_into=None, date_joined__lt=now - timedelta(days=1)
    )
    for link in Player._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel) and link.related_model not in cleared_with_guests:
            rows = link.field.model._base_manager.filter(**{link.field.name: OuterRef("pk")})
            lost = lost.exclude(Exists(rows))
    ids = set(lost.values_list("pk", flat=True))
    for session in Session.objects.filter(expire_date__gt=now).iterator():
        ids.discard(session.get_decoded().get(SESSION_KEY))
    while batch := [ids.pop() for _ in range(min(len(ids), _CLEARED_AT_ONCE))]:
        lost.filter(pk__in=batch).delete()
