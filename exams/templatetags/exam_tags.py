"""Exams on other apps' pages, and figures in words on their own."""

from typing import Any

from django import template
from django.conf import settings

from accounts.models import Agent, Player
from exams.benchmark import latest_scores
from exams.models import Exam
from exams.pages import wording
from exams.pages.owned import ExamForm
from exams.pages.scale import Scale
from matches.models import Series
from toolkit.commentary import cost_in_words

EXAMS_SHOWN = 5

register = template.Library()
register.filter("seconds", wording.seconds_in_words)
register.filter("cost", cost_in_words)
register.filter("games", wording.games_in_words)


@register.filter
def per(amount: float, count: int) -> float:
    return amount / count if count else 0


@register.simple_tag
def exam_of(series: Series) -> Exam | None:
    """A deleted agent's games stay, and its exams don't."""
    return Exam.objects.only("pk").filter(pk=series.exam_id).first() if series.exam_id else None


@register.simple_tag
def score_cards(player: Player) -> list[dict[str, Any]]:
    cards = []
    for score in latest_scores(player):
        if fit := score.fit:
            scale = Scale([fit], score.ratings)
            cards.append({"score": score, "bar": scale.bar(fit), "rungs": scale.rungs()})
    return cards


@register.simple_tag
def exam_controls(agent: Agent) -> dict[str, Any]:
    latest = [*agent.player.exams.select_related("score").order_by("-started_at")[:EXAMS_SHOWN]]
    game = next(iter(agent.games), settings.GRIDLOCK_DEFAULT_GAME)
    return {
        "latest": latest,
        "is_running": any(each.is_running for each in latest),
        "form": ExamForm(initial={"game": game}),
    }
