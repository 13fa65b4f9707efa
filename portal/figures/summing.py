"""Bringing the daily sums up to the present. Beat does it each minute, and so does the page."""

import time

from django.db import transaction

from common.db.locks import locked
from matches.models import Action
from portal.figures import activity, ads, ledger, sales
from portal.figures.bookmarks import take_new_ids
from portal.models import Bookmark, Change
from wallet.models import Transfer

ROWS_AT_ONCE = 2000
CHANGES_AT_ONCE = 200
TABLES = ("actions", "transfers")


def catch_up(most_seconds: float) -> bool:
    """False if some history is still to be summed."""
    stop_at = time.monotonic() + most_seconds
    while not _sum_a_batch():
        if time.monotonic() >= stop_at:
            return False
    return True


@transaction.atomic
def _sum_a_batch() -> bool:
    """True if it was the last. The bookmarks' lock lets one process sum at a time."""
    Bookmark.objects.bulk_create((Bookmark(table=name) for name in TABLES), ignore_conflicts=True)
    of_actions, of_transfers = locked(Bookmark.objects.filter(table__in=TABLES))
    # These are read first, so that every move made before a deletion is among the actions.
    changes = list(Change.objects.order_by("pk")[:CHANGES_AT_ONCE])
    transfers = take_new_ids(of_transfers, Transfer.objects.all(), ROWS_AT_ONCE)
    actions = take_new_ids(of_actions, Action.objects.all(), ROWS_AT_ONCE)
    ledger.sum_transfers(transfers)
    activity.sum_actions(actions)
    if len(actions) >= ROWS_AT_ONCE:
        return False
    if changes:
        players = {change.player_id for change in changes if change.player_id}
        activity.follow_leavers(players)
        sales.sum_payers(players)
        ads.sum_slots({change.slot_id for change in changes if change.slot_id})
        Change.objects.filter(pk__in=[change.pk for change in changes]).delete()
    return len(transfers) < ROWS_AT_ONCE and len(changes) < CHANGES_AT_ONCE
