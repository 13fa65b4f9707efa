"""Putting a rated match right. Each of these does nothing to a match that was never rated."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from common.db.locks import locked
from matches.models import Series
from ratings.models import Outcome, Rating, Verdict
from ratings.scoring import ledger
from ratings.scoring.verdicts import rate_match

NO_RESULT = "result"
"""Who voided a match, when it was the match's own result that was struck out."""


@transaction.atomic
def correct_match(series: Series, winning_side: int | None, reason: str) -> None:
    """None makes it a draw. This undoes `void_match`, but not a voiding by anyone else."""
    if rate_match(series) is None:
        return
    for verdict, outcomes in _locked_verdicts([series.pk]):
        with _amending(verdict, outcomes, reason):
            verdict.is_corrected = True
            verdict.voided_by = [each for each in verdict.voided_by if each != NO_RESULT]
            for outcome in outcomes:
                outcome.rank = 1 if winning_side in (None, outcome.side) else 2


@transaction.atomic
def void_match(series: Series, reason: str) -> None:
    if rate_match(series):
        void_matches([series.pk], reason, by=NO_RESULT)


@transaction.atomic
def void_matches(series_ids: Collection[str], reason: str, *, by: str) -> None:
    """A match that several have voided stays void until each of them has restored it."""
    for verdict, outcomes in _locked_verdicts(series_ids):
        with _amending(verdict, outcomes, reason):
            verdict.voided_by = sorted({*verdict.voided_by, by})


@transaction.atomic
def restore_matches(series_ids: Collection[str], reason: str, *, by: str) -> None:
    for verdict, outcomes in _locked_verdicts(series_ids):
        with _amending(verdict, outcomes, reason):
            verdict.voided_by = [each for each in verdict.voided_by if each != by]


def _locked_verdicts(series_ids: Collection[str]) -> list[tuple[Verdict, list[Outcome]]]:
    """Every series is locked before any rating."""
    list(locked(Series.objects.filter(pk__in=series_ids)).values("pk"))
    verdicts = Verdict.objects.filter(series__in=series_ids).select_related("series")
    found = [
        (verdict, sorted(verdict.outcomes.all(), key=lambda outcome: outcome.side))
        for verdict in verdicts.order_by("series__finished_at").prefetch_related("outcomes")
    ]
    outcomes = [outcome for _verdict, sides in found for outcome in sides]
    ratings = ledger.lock_ratings(Rating.objects.filter(pk__in={o.rating_id for o in outcomes}))
    for outcome in outcomes:
        outcome.rating = ratings[outcome.rating_id]
    return found


@contextmanager
def _amending(verdict: Verdict, outcomes: Sequence[Outcome], reason: str) -> Iterator[None]:
    """Brings the ledger into line with whatever the block does to the verdict and its ranks."""

    def standing() -> list[int] | None:
        return [outcome.rank for outcome in outcomes] if verdict.counts else None

    before = standing()
    yield
    after = standing()
    if before and before != after:
        ledger.reverse(verdict, outcomes, before, reason)
    if after and before != after:
        ledger.post(verdict, outcomes, reason)
    verdict.save()
    Outcome.objects.bulk_update(outcomes, ["rank", "amount", "promoted_to"])
