from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Unpack

from django.utils import timezone
from typing_extensions import TypedDict

from accounts.models import Agent, Notice, Player
from common.background import live
from engine.shapes import About

PUSHES = "pushes"
"""The topic that tells couriers to look now."""


class SentDetails(TypedDict, total=False):
    """The details that reach the reader as they were stored."""

    tournamentId: str
    name: Annotated[str, About("The tournament's. It is other people's text.")]
    startsAt: Annotated[datetime | None, About("Null in `tournament_promoted`, if no time is set.")]
    game: str
    reason: str
    examId: Annotated[str, About("In `exam_over`, as are `status`, `played` and the rating.")]
    status: str
    played: int
    rating: int
    low: int
    high: int
    url: str


class NoticeDetails(SentDetails, total=False):
    """For one of these ids, the reader gets the game or the challenge as it then stands."""

    gameId: str
    challengeId: str


def notify(players: Iterable[Player], event: str, **details: Unpack[NoticeDetails]) -> list[Notice]:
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
