"""A change leaves a row in its own transaction, so that nobody waits for the sums."""

from collections.abc import Sequence
from typing import Any

from accounts.models import Player
from portal.models import Change
from wallet.models import AdSlot, Purchase


def note_purchase(instance: Purchase, **_signal: Any) -> None:
    Change.objects.create(player_id=instance.wallet_id)


def note_slot(instance: AdSlot, **_signal: Any) -> None:
    Change.objects.create(slot=instance)


def note_merge(source: Player, **_signal: Any) -> None:
    Change.objects.create(player=source)


def note_deletion(players: Sequence[Player], **_signal: Any) -> None:
    Change.objects.bulk_create(Change(player=player) for player in players)
