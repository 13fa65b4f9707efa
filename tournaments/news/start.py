"""What is next for an entrant before the start, or why they have no place."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.entering import check_in
from tournaments.entering.waiting_list import place_of
from tournaments.models import Entry, Tournament
from tournaments.news.item import News, paused
from tournaments.pages.entry_wording import fee_in_words, joined, why_left_in_words
from tournaments.pages.wording import credits_in_words

START_IS_NEAR = timedelta(minutes=15)


def before_the_start(entry: Entry) -> News:
    event = entry.tournament
    must_check_in = check_in.must_check_in(entry)
    if event.status == Tournament.Status.PAUSED:
        return paused(event)._replace(may_check_in=must_check_in)
    if entry.waiting_since:
        state = "waitlisted"
        standing = _("You are number %d on the waiting list.") % (place_of(entry) or 1)
        standing = joined(standing, fee_in_words(event, entry))
    else:
        is_near = not event.waits_for_host and event.starts_at - timezone.now() < START_IS_NEAR
        state, standing = "starting" if is_near or must_check_in else "entered", _got_in(entry)
    if must_check_in:
        standing = joined(standing, _("Check in, or you won’t be paired."))
    elif event.check_in_is_open:
        standing = joined(standing, _("You have checked in."))
    elif event.check_in:
        standing = joined(standing, _("Check in here in the last 15 minutes before the start."))
    start = _("It starts when the host is ready.") if event.waits_for_host else _("It starts")
    starts_at = None if event.waits_for_host else event.starts_at
    return News(state, joined(standing, start), starts_at, may_check_in=must_check_in)


def turned_away(entry: Entry) -> News:
    event = entry.tournament
    is_open = event.takes_entries and entry.left_because != Entry.LeftBecause.NO_PLACE
    way_back = _("While there is room, you can still join on its page.") if is_open else ""
    return News("out", joined(why_left_in_words(entry), way_back))


def _got_in(entry: Entry) -> str:
    if not entry.was_promoted:
        return _("You are in.")
    if not entry.fee_key:
        return _("A place came free, and you are in.")
    paid = credits_in_words(entry.tournament.fee)
    return _("A place came free, and you are in. You have paid the fee of %s.") % paid
