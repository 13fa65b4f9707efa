"""The waiting list of a full event. It closes at the start, and nobody on it has paid anything."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import Refusal
from matches.setup.eligibility import may_play
from tournaments.entering.fees import charge_fee, check_agrees_to_fee
from tournaments.entering.notices import tell
from tournaments.models import Entry, Tournament

MOST_WAITING = 256


def takes_waiters(tournament: Tournament) -> bool:
    is_open = tournament.is_coming and tournament.takes_entries
    return is_open and tournament.entries.waiting().count() < MOST_WAITING


def add_to_list(tournament: Tournament, entry: Entry, offered: int | None) -> None:
    """The fee is named now, and charged with the place. The caller holds the lock, and saves."""
    if not takes_waiters(tournament):
        message = _("The event is full, and its waiting list takes no more.")
        raise Refusal(409, "tournament_full", message)
    check_agrees_to_fee(tournament, offered)
    entry.status, entry.agreed_fee = Entry.Status.LEFT, tournament.fee
    entry.waiting_since = timezone.now()


def place_of(entry: Entry) -> int | None:
    """From 1."""
    if entry.waiting_since is None:
        return None
    in_order = Entry.objects.filter(tournament=entry.tournament_id).waiting()
    keys = list(in_order.values_list("pk", flat=True))
    return keys.index(entry.pk) + 1 if entry.pk in keys else None


def move_up(tournament: Tournament) -> bool:
    """Gives a free place to whoever is first; False if there is nothing to do.

    It is a step of its own, with one wallet in it. A refund and a charge in one could deadlock.
    """
    if not tournament.is_coming:
        return False
    entry = tournament.entries.waiting().select_related("player").first()
    if entry is None or tournament.entries.taking_room().count() >= tournament.capacity:
        return False
    if not (may_play(entry.player, needs_room=False) and _pays(tournament, entry)):
        turn_away(tournament, [entry], Entry.LeftBecause.NOT_ADMITTED)
        return True
    entry.status, entry.withdrew_after_round = Entry.Status.ACTIVE, None
    entry.waiting_since, entry.was_promoted, entry.changed_at = None, True, timezone.now()
    entry.save()
    tell([entry], tournament, "tournament_promoted", startsAt=tournament.next_round_at)
    return True


def close_list(tournament: Tournament) -> None:
    waiting = list(tournament.entries.waiting().select_related("player"))
    turn_away(tournament, waiting, Entry.LeftBecause.NO_PLACE)


def turn_away(tournament: Tournament, entries: list[Entry], why: Entry.LeftBecause) -> None:
    """Before the start. Whoever has a fee in the pot must have had it back."""
    if entries:
        Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(
            status=Entry.Status.LEFT,
            left_because=why,
            waiting_since=None,
            withdrew_after_round=0,
            changed_at=timezone.now(),
        )
        if not tournament.is_over:
            tell(entries, tournament, "tournament_left", reason=why)


def _pays(tournament: Tournament, entry: Entry) -> bool:
    try:
        with transaction.atomic():
            charge_fee(tournament, entry, entry.agreed_fee)
    except Refusal:
        return False
    return True
