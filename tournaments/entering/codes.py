"""Codes that are read out and typed: an event's entry code, and a guest's code to come back by."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256

from django.conf import settings
from django.core.cache import cache
from django.db.models import Q
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from redis import RedisError

from accounts.models import Player
from common.errors import Refusal
from common.web import rate_limits
from common.web.addresses import address_hash, address_key
from tournaments.models import Tournament

# With no vowels a code spells nothing, and none of these is easily taken for another.
ALPHABET = "CDFGHJKMPQRTVWXY34679"
ENTRY_CODE_LENGTH = 6
WRONG_CODES = rate_limits.Rate(per_second=1 / 30, burst=20)
WRONG_CODES_FROM_AN_ADDRESS = rate_limits.Rate(per_second=1 / 30, burst=60)
ROOM_KNOWN_FOR_SECONDS = 12 * 3600


def draw_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _place in range(length))


def new_entry_code() -> str:
    in_use = Tournament.objects.not_over()
    while in_use.filter(entry_code__iexact=(code := draw_code(ENTRY_CODE_LENGTH))).exists():
        pass
    return code


def tidied(typed: str) -> str:
    """A drawn code, without the spaces, hyphens and small letters that people give it."""
    return "".join(typed.replace("-", " ").split()).upper()


def join_url(tournament: Tournament) -> str:
    return url_with_code(tournament.entry_code)


def url_with_code(code: str) -> str:
    return settings.GRIDLOCK_URL + (reverse("join", args=[code]) if code else reverse("join"))


def code_fits(tournament: Tournament, typed: str) -> bool:
    code = tournament.entry_code
    is_as_set = constant_time_compare(typed.strip().casefold(), code.casefold())
    return is_as_set or (tournament.is_hosted and constant_time_compare(tidied(typed), code))


def event_with_code(typed: str, event_id: str | None = None) -> Tournament | None:
    """Staff may give several events one code, and then it opens the soonest that takes entries."""
    likely = Q(is_hosted=False) | Q(entry_code__iexact=typed.strip()) | Q(entry_code=tidied(typed))
    unfinished = [*Tournament.COMING, *Tournament.RUNNING, Tournament.Status.PAUSED]
    coded = Tournament.objects.filter(likely, status__in=unfinished).exclude(entry_code="")
    if event_id:
        coded = coded.filter(pk=event_id)
    fitting = (event for event in coded.order_by("starts_at") if code_fits(event, typed))
    return min(fitting, key=lambda event: not event.takes_entries, default=None)


def find_by_code(typed: str, player: Player | None, remote_address: str | None) -> Tournament:
    with guessing(typed, player, remote_address):
        if event := event_with_code(typed):
            return event
        raise wrong_code()


def wrong_code(message: str = "") -> Refusal:
    message = message or _("No open event has that entry code. Check it with your host.")
    return Refusal(403, "wrong_entry_code", message)


@contextmanager
def guessing(typed: str, player: Player | None, remote_address: str | None) -> Iterator[None]:
    """Counts a refusal as a wrong code, against the player and against the address.

    An address that has had too many is refused right codes too, or it could go on guessing. But
    a code that it is known to hold is no guess, so one pupil can't lock out the room.
    """
    buckets = {f"entry-codes:{player.controller_id}": WRONG_CODES} if player else {}
    address = address_key(remote_address) if remote_address is not None else None
    if address and not _is_known(typed, remote_address or ""):
        buckets[f"entry-codes-from:{address}"] = WRONG_CODES_FROM_AN_ADDRESS
    if wait := max(map(rate_limits.seconds_to_wait, buckets), default=0):
        seconds = int(wait) + 1
        message = _("There have been too many wrong codes. Try again in %d s.") % seconds
        raise Refusal(429, "rate_limited", message, retry_after=seconds)
    try:
        yield
    except Refusal:
        for key, rate in buckets.items():
            rate_limits.count(key, rate)
        raise
    if address:
        note_holder(typed, remote_address or "")


def note_holder(code: str, remote_address: str) -> None:
    """Somebody at this address has used the code, or has been shown it as its host."""
    with suppress(RedisError):
        cache.set(_holder_key(code, remote_address), True, ROOM_KNOWN_FOR_SECONDS)


def _is_known(code: str, remote_address: str) -> bool:
    with suppress(RedisError):
        return bool(cache.get(_holder_key(code, remote_address)))
    return False


def _holder_key(code: str, remote_address: str) -> str:
    return f"code-holder:{address_hash(remote_address)}:{sha256(tidied(code).encode()).hexdigest()}"
