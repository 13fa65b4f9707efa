"""Guests play without an account, and keep their games when they get one."""

import secrets
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, F, ForeignObjectRel, Model, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.lifecycle import merging_players
from accounts.models import GuestClaim, Notice, Player
from accounts.players import free_name
from common.background import live
from common.db.locks import locked
from common.db.prepared import Lookup
from common.errors import Refusal
from common.web import rate_limits
from common.web.addresses import address_key

SESSION_KEY = "guest_id"
_TIMES_LET_BACK = "guest_times_let_back"
_SET_ASIDE = "earlier_guest"
_RENEWED_ON = "guest_renewed_on"
_CLEARED_AT_ONCE = 500
NEW_GUESTS = rate_limits.Rate(per_second=1 / 60, burst=60)

cleared_with_guests: set[type[Model]] = {Notice}
"""A row of any other kind keeps its guest."""

_active_player = Lookup(lambda player_id: Player.objects.filter(pk=player_id, is_active=True))


def start_guest(session: SessionBase, remote_address: str) -> Player:
    count_new_guest(remote_address)
    guest = make_guest()
    become(session, guest)
    return guest


def count_new_guest(remote_address: str) -> None:
    if address := address_key(remote_address):
        rate_limits.limit(f"guests:{address}", NEW_GUESTS)


def make_guest(**fields: Any) -> Player:
    name = free_name(f"Guest{secrets.randbelow(900_000) + 100_000}")
    return Player.objects.create_user(name, kind=Player.Kind.GUEST, **fields)


def become(session: SessionBase, guest: Player) -> None:
    switch_to(session, guest)
    # A new key, as at any sign-in: whoever knew the old one must not become this guest.
    session.cycle_key()


def switch_to(session: SessionBase, guest: Player) -> None:
    """Whoever the session was outside any event is set aside, so that their games aren't lost."""
    earlier = guest_in(session)
    if earlier and earlier != guest and not earlier.only_event_id:
        session[_SET_ASIDE] = [earlier.pk, earlier.times_let_back]
    session[SESSION_KEY], session[_TIMES_LET_BACK] = guest.pk, guest.times_let_back
    renew(session)


def stop_being_guest(session: SessionBase) -> None:
    """The session is again whoever was set aside, or a stranger."""
    session[SESSION_KEY], session[_TIMES_LET_BACK] = session.pop(_SET_ASIDE, (None, 0))
    session.cycle_key()


def end_sessions(guest: Player) -> None:
    """Every session that has been this guest is a stranger's from now on."""
    Player.objects.filter(pk=guest.pk).update(times_let_back=F("times_let_back") + 1)
    guest.refresh_from_db(fields=["times_let_back"])
    live.announce(guest.revoked_topic)


def guest_in(session: SessionBase) -> Player | None:
    return _guest(session.get(SESSION_KEY), session.get(_TIMES_LET_BACK, 0))


def _guest(guest_id: str | None, times_let_back: int) -> Player | None:
    guest = next(iter(_active_player(guest_id)), None) if guest_id else None
    return guest if guest and guest.times_let_back == times_let_back else None


def renew(session: SessionBase) -> None:
    """A session's life starts afresh when it is saved, so a guest's is changed once a day."""
    today = timezone.now().date().isoformat()
    if session.get(_RENEWED_ON) != today:
        session[_RENEWED_ON] = today


def claim_guest(request: HttpRequest | None, user: Player, **_signal: Any) -> None:
    """Only a session that is the guest, and has just made or opened the account, can do this."""
    if request is None:
        return
    set_aside = _guest(*request.session.get(_SET_ASIDE, (None, 0)))
    for guest in filter(None, (guest_in(request.session), set_aside)):
        GuestClaim.objects.get_or_create(account=user, guest=guest)


def drop_claims(user: Player, **_signal: Any) -> None:
    """At a password reset. Whoever made the account may have given another person's address."""
    if user.last_login is None:
        user.guest_claims.all().delete()


def adopt_guests(request: HttpRequest, user: Player, **_signal: Any) -> None:
    """At sign-in, what was done as a guest, here or where they signed up, becomes the account's."""
    claim_guest(request, user)
    for key in (SESSION_KEY, _TIMES_LET_BACK, _SET_ASIDE):
        request.session.pop(key, None)
    for guest_id in user.guest_claims.values_list("guest", flat=True):
        # While the two are playing each other, the claim waits for a later sign-in.
        with suppress(Refusal):
            _adopt(guest_id, user)


@transaction.atomic
def _adopt(guest_id: str, account: Player) -> None:
    # The lock keeps two accounts that have claimed one guest from each getting a part.
    if guest := locked(Player.objects.filter(pk=guest_id, is_active=True)).first():
        # This is heard first, or the guest's open streams would go on as a spectator's.
        live.announce(guest.revoked_topic)
        merging_players.send(sender=Player, source=guest, target=account)
        Player.objects.filter(pk=guest_id).update(is_active=False, merged_into=account)
    GuestClaim.objects.filter(guest=guest_id).delete()


def guests_with_no_record() -> QuerySet[Player]:
    guests = Player.objects.filter(kind=Player.Kind.GUEST, merged_into=None)
    for link in Player._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel) and link.related_model not in cleared_with_guests:
            rows = link.field.model._base_manager.filter(**{link.field.name: OuterRef("pk")})
            guests = guests.exclude(Exists(rows))
    return guests


def clear_lost_guests() -> None:
    """Deletes guests whom no session can open, and to whom no game, entry or other record leads."""
    now = timezone.now()
    # A newer guest's session may not be saved yet.
    lost = guests_with_no_record().filter(date_joined__lt=now - timedelta(days=1))
    ids = set(lost.values_list("pk", flat=True))
    if not ids:
        return
    for session in Session.objects.filter(expire_date__gt=now).iterator():
        held = session.get_decoded()
        ids.difference_update([held.get(SESSION_KEY), *held.get(_SET_ASIDE, ())])
    while batch := [ids.pop() for _ in range(min(len(ids), _CLEARED_AT_ONCE))]:
        lost.filter(pk__in=batch).delete()
