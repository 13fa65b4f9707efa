"""Every write to a rating's value is made here or at the turn of a season, beside its row."""

from collections.abc import Iterable, Sequence

from django.db.models import F, Q, QuerySet, Sum
from django.db.models.functions import Abs

import engine
from accounts.models import Player
from common.db.locks import locked
from matches.models import Series
from ratings.models import Change, Outcome, Rating, Verdict
from ratings.scoring import elo, intervals
from ratings.seasons import carry_over, current_season, share_left

_OF_A_LEVEL = Q(player__bot_level__in=engine.LEVELS)


def lock_ratings(rows: QuerySet[Rating]) -> dict[int, Rating]:
    """By id, and in the current season. A level's is only read, or its matches would queue."""
    rows = rows.select_related("player")
    ratings = list(locked(rows.exclude(_OF_A_LEVEL)))
    season = current_season()
    carry_over(ratings, season)
    for unchanging in rows.filter(_OF_A_LEVEL):
        unchanging.season = season
        ratings.append(unchanging)
    return {rating.pk: rating for rating in ratings}


def lock_ratings_of(players: Sequence[Player], pool: str) -> list[Rating]:
    """In the players' order. Whoever has none gets one."""
    season = current_season()
    Rating.objects.bulk_create(
        (
            Rating(player=player, pool=pool, season=season, is_person=player.is_person)
            for player in sorted(players, key=lambda player: player.pk)
        ),
        ignore_conflicts=True,
    )
    ratings = lock_ratings(Rating.objects.filter(player__in=players, pool=pool, is_retired=False))
    by_player = {rating.player_id: rating for rating in ratings.values()}
    return [by_player[player.pk] for player in players]


def post(verdict: Verdict, outcomes: Sequence[Outcome], reason: str = "") -> None:
    """Works the changes out from the ratings as they were before the match, and posts them."""
    ranks = [outcome.rank for outcome in outcomes]
    amounts = elo.changes([each.before for each in outcomes], ranks, [each.k for each in outcomes])
    for outcome, amount in zip(outcomes, amounts, strict=True):
        outcome.amount = amount
    _write(verdict, outcomes, ranks, 1, reason)


def reverse(verdict: Verdict, outcomes: Sequence[Outcome], ranks: list[int], reason: str) -> None:
    """`ranks` are those that were posted."""
    _write(verdict, outcomes, ranks, -1, reason)
    for outcome in outcomes:
        outcome.amount, outcome.promoted_to = 0, ""


def ratings_that_drifted() -> Iterable[Rating]:
    """Those that are not the sum of their own history, or are a level's and have any."""
    drift = Abs(F("value") - elo.START - Sum("changes__amount", default=0.0))
    has_moved = Q(is_listed=True) | Q(matches__gt=0)
    return Rating.objects.annotate(drift=drift).filter(Q(drift__gt=1e-6) | _OF_A_LEVEL & has_moved)


def _write(
    verdict: Verdict, outcomes: Sequence[Outcome], ranks: list[int], sign: int, reason: str
) -> None:
    """A past season's match moves a rating only by what the resets since would have left."""
    changes = []
    before = [intervals.Estimate(each.strength, each.deviation) for each in outcomes]
    for side, (outcome, rank) in enumerate(zip(outcomes, ranks, strict=True)):
        rating = outcome.rating
        if rating.player.is_level:
            continue
        played_in = verdict.season_id or rating.season_id
        share = sign * share_left(played_in, rating.season_id)
        amount, evidence = share * outcome.amount, intervals.evidence_of(before, ranks, side)
        rating.value += amount
        rating.weight = (rating.weight or 0) + share * evidence.weight
        rating.lead = (rating.lead or 0) + share * evidence.lead
        rating.matches += sign
        rating.ladder_matches += sign * (verdict.series.kind == Series.Kind.LADDER)
        if rating.season_id == played_in:
            tally = "lost" if rank > 1 else "won" if ranks.count(1) == 1 else "drawn"
            setattr(rating, tally, getattr(rating, tally) + sign)
        rating.is_listed = rating.matches > 0 and rating.player.is_active and not rating.is_retired
        rating.save()
        changes.append(
            Change(
                rating=rating,
                kind=Change.Kind.MATCH if sign > 0 else Change.Kind.REVERSAL,
                series_id=verdict.pk,
                amount=amount,
                after=rating.value,
                reason=reason[:200],
            )
        )
    Change.objects.bulk_create(changes)
