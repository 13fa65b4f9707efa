"""Closing a season is one small write. Its ratings then follow in batches, or when next used."""

from calendar import monthrange
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.rights import check_may
from common.background.due import nudge
from common.db.locks import locked
from common.errors import Refusal
from ratings.models import Change, Figures, Placing, Rating, Season
from ratings.scoring import elo

MONTHS = 3
KEPT_BY_A_RESET = 0.5
CARRIED_AT_ONCE = 200
_FIGURES = [field.attname for field in Figures._meta.fields]


def current_season() -> Season:
    """The first begins when it is first asked for."""
    return Season.objects.order_by("number").last() or _open(1)


@transaction.atomic
def close_season(number: int, actor: Player | None = None) -> None:
    check_may(actor, "ratings.close_season")
    closing = Season.objects.filter(pk=number, is_closed=False)
    if not closing.update(is_closed=True, ends_at=timezone.now()):
        raise Refusal(409, "season_closed", _("That season is closed already."))
    _open(number + 1)
    nudge("ratings.tasks.turn_season")


def close_season_if_due() -> None:
    with transaction.atomic():
        due = locked(Season.objects.filter(is_closed=False, ends_at__lte=timezone.now())).first()
        if due:
            close_season(due.number)


@transaction.atomic
def carry_over_some() -> bool:
    """False once every rating is in the current season."""
    season = current_season()
    behind = Rating.objects.filter(season__lt=season.number)
    batch = list(behind.values_list("pk", flat=True)[:CARRIED_AT_ONCE])
    carry_over(list(locked(behind.filter(pk__in=batch))), season)
    return len(batch) == CARRIED_AT_ONCE


def carry_over(ratings: Sequence[Rating], season: Season) -> None:
    """Places locked ratings in the table of the season they are in, and brings them to this one."""
    behind = [rating for rating in ratings if rating.season_id < season.number]
    placings, changes = [], []
    for rating in behind:
        if rating.is_listed and rating.won + rating.drawn + rating.lost:
            figures = {name: getattr(rating, name) for name in _FIGURES}
            placings.append(Placing(rating=rating, **figures))
        for _each in range(rating.season_id, season.number):
            if rating.weight and rating.lead is not None:
                rating.weight *= KEPT_BY_A_RESET
                rating.lead *= KEPT_BY_A_RESET
            if pull := (elo.START - rating.value) * (1 - KEPT_BY_A_RESET):
                rating.value += pull
                changes.append(
                    Change(rating=rating, kind=Change.Kind.SEASON, amount=pull, after=rating.value)
                )
        rating.season, rating.won, rating.drawn, rating.lost = season, 0, 0, 0
    Placing.objects.bulk_create(placings)
    Change.objects.bulk_create(changes)
    Rating.objects.bulk_create(
        behind,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["value", "weight", "lead", "season", "won", "drawn", "lost"],
    )


def share_left(made_in: int, season: int) -> float:
    """How much of a change that was made in one season is still part of a rating in another."""
    return KEPT_BY_A_RESET ** (season - made_in)


def months_after(start: datetime, months: int) -> datetime:
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    last_day = monthrange(year, month + 1)[1]
    return start.replace(year=year, month=month + 1, day=min(start.day, last_day))


def _open(number: int) -> Season:
    now = timezone.now()
    times = {"started_at": now, "ends_at": months_after(now, MONTHS)}
    return Season.objects.get_or_create(number=number, defaults=times)[0]
