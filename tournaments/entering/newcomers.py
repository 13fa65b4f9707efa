"""Guests and agents that an entry code makes. A room shares an address, so its host answers."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.guests import count_new_guest, guests_with_no_record, make_guest
from accounts.models import Player
from common.db.locks import locked
from common.errors import Refusal
from tournaments.changes import lock_tournament
from tournaments.entering import entries
from tournaments.models import Tournament

MOST_A_DAY = 500
DAY = timedelta(days=1)


def enter_as_guest(
    event: Tournament,
    caller: Player | None,
    nickname: str,
    remote_address: str,
    picks: Mapping[str, Any] | None = None,
    *,
    wait: bool = False,
) -> Player:
    """For whoever has given the event's code. After a refusal there is no new guest.

    A nickname is for one event, so a guest who has any record keeps that under their old name,
    and enters as a new guest.
    """

    def make(made_for_event: str) -> Player:
        if caller and not caller.made_for_event:
            blank = guests_with_no_record().filter(pk=caller.pk, made_for_event="")
            if blank.update(made_for_event=made_for_event, date_joined=timezone.now()):
                return Player.objects.get(pk=caller.pk)
        return make_guest(made_for_event=made_for_event)

    if not event.takes_guests:
        raise entries.account_required()
    return admit(event, make, lambda: count_new_guest(remote_address), nickname, picks, wait=wait)


@transaction.atomic
def admit(
    event: Tournament,
    make: Callable[[str], Player],
    count_by_address: Callable[[], None],
    nickname: str = "",
    picks: Mapping[str, Any] | None = None,
    *,
    wait: bool = False,
) -> Player:
    """Makes a player and enters it. Past the event's capacity, the address is counted as usual."""
    # The host first, as in a merge. Their lock keeps the day's count true across their events.
    list(locked(Player.objects.filter(pk=event.organiser_id)).values("pk"))
    lock_tournament(event.pk)
    _check_host_may_admit(event)
    player = make(event.pk)
    entries.join(
        event.pk, player, entry_code=event.entry_code, nickname=nickname, picks=picks, wait=wait
    )
    if Player.objects.filter(made_for_event=event.pk).count() > event.capacity:
        count_by_address()
    return player


def _check_host_may_admit(event: Tournament) -> None:
    since = timezone.now() - DAY
    theirs = Tournament.objects.filter(organiser=event.organiser_id).exclude(ended_at__lt=since)
    made = Player.objects.filter(made_for_event__in=theirs.values("pk"), date_joined__gt=since)
    latest = made.exclude(made_for_event="").order_by("-date_joined")
    if last_allowed := latest[MOST_A_DAY - 1 :].first():
        wait = int((last_allowed.date_joined - since).total_seconds()) + 1
        message = _("This host has let in %d newcomers in a day. Sign in or sign up to enter.")
        raise Refusal(429, "too_many_newcomers", message % MOST_A_DAY, retry_after=wait)
