"""What a game's page says of its match's effect on ratings."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.credentials.identity import player_of
from common.web.languages import fully_translated
from matches.access import find_game
from matches.models import Game, MatchEnded, Series
from ratings.models import Verdict
from ratings.scoring.corrections import NO_RESULT
from ratings.scoring.verdicts import share_an_owner


@fully_translated
@require_safe
@never_cache
def verdict_card(request: HttpRequest, game_id: str) -> HttpResponse:
    game = find_game(player_of(request), game_id)
    return render(request, "ratings/verdict.html", verdict_of(game))


def verdict_of(game: Game) -> dict[str, Any]:
    """One of `why_unrated`, `outcomes` and `is_pending`."""
    series = game.series
    if not series.rated:
        return {"why_unrated": _why_never_rated(series)}
    # Read first: the row goes in the same commit that brings the verdict.
    is_due = MatchEnded.objects.filter(series=series).exists()
    verdict = Verdict.objects.filter(series=series).first()
    if verdict is None:
        if series.finished_at and not is_due:
            return {"why_unrated": _("It was called off.")}
        if share_an_owner([seat.player for seat in game.seats.select_related("player")]):
            return {"why_unrated": Verdict.Unrated.ONE_OWNER.label}
        return {"is_pending": True, "game": game}
    if verdict.unrated:
        return {"why_unrated": verdict.get_unrated_display()}
    if verdict.voided_by == [NO_RESULT]:
        return {"why_unrated": _("An organiser struck out its result, and it no longer counts.")}
    if verdict.voided_by:
        return {"why_unrated": _("Staff have voided it, and it no longer counts.")}
    outcomes = verdict.outcomes.select_related("rating__player").order_by("rank", "side")
    return {"outcomes": outcomes, "is_corrected": verdict.is_corrected}


def _why_never_rated(series: Series) -> str:
    sentences: dict[str, str] = {
        Series.Kind.PRACTICE: _("Practice never changes a rating."),
        Series.Kind.EXAM: _("It is part of an exam, which has a score of its own."),
        Series.Kind.CHALLENGE: _("It is a friendly match."),
        Series.Kind.EVENT: _("It belongs to an unrated tournament."),
        Series.Kind.LADDER: _("Guests have no rating."),
    }
    return sentences[series.kind]
