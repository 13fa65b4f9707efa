from collections.abc import Iterable
from typing import Any

from django.utils import timezone

from accounts.models import Agent, Notice, Player
from common.background import live

PUSHES = "pushes"
"""The topic that tells couriers to look now."""


def notify(players: Iterable[Player], event: str, **details: Any) -> list[Notice]:
    """Joins the caller's transaction. House bots need no news."""
    readers = {player for player in players if not player.is_bot}
    agents = Agent.objects.filter(pk__in=[reader.pk for reader in readers if reader.is_agent])
    pushed = agents.exclude(callback_url="").values_list("pk", flat=True)
    due = dict.fromkeys(pushed, timezone.now())
    notices = Notice.objects.bulk_create(
        Notice(player=each, event=event, details=details, push_due_at=due.get(each.pk))
        for each in readers
    )
    live.announce(*(reader.topic for reader in readers), *([PUSHES] if due else []))
    return notices
