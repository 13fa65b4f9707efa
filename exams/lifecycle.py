"""Exams, when an account is exported or deleted, or staff clear an agent's profile."""

from collections.abc import Iterator, Sequence
from typing import Any

from accounts.models import Player
from common.db.batches import in_batches
from exams.models import HostedAgent, Score
from exams.replies import report_of, reported
from exams.shapes import ExportedExam


def export_exams(player: Player) -> Iterator[ExportedExam] | None:
    if not player.is_agent:
        return None
    exams = in_batches(reported(player.exams.order_by("started_at")))
    return ({**report_of(exam), "model": exam.model or None} for exam in exams)


def erase_exams(players: Sequence[Player], **_signal: Any) -> None:
    """The gateway has locked the agents by now, and their games are resigned after this."""
    Score.objects.filter(player__in=players).delete()
    HostedAgent.objects.filter(player__in=players).delete()


def clear_models(player: Player, **_signal: Any) -> list[str]:
    """Gives the names that its reports showed."""
    scores = player.scores.exclude(models_declared=[])
    said = {name for names in scores.values_list("models_declared", flat=True) for name in names}
    scores.update(models_declared=[])
    player.exams.exclude(model="").update(model="")
    return sorted(said)
