from collections.abc import Iterable
from typing import Any

from accounts.models import Notice, Player
from common import live


def notify(players: Iterable[Player], event: str, **details: Any) -> None:
    """Joins the caller's transaction. House bots need no news."""
    readers = {player for player in players if not player.is_bot}
    Notice.objects.bulk_create(
        Notice(player=each, event=event, details=details) for each in readers
    )
    for reader in readers:
        live.announce(f"player:{reader.pk}")
