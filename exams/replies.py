"""An exam as programs get it: in the API, in an export, and in the event that tells of its end."""

from django.conf import settings
from django.db.models import Prefetch, QuerySet

from accounts.notices import SentDetails
from exams.models import Exam, ExamGame, Score
from exams.shapes import ExamReport, Measures, RecordAgainstLevel
from exams.totals import Totals, median_seconds, records_in, usage_in


def reported(exams: QuerySet[Exam]) -> QuerySet[Exam]:
    """With all that `report_of` reads."""
    games = Prefetch("games", ExamGame.objects.only("exam", "game", "result"))
    return exams.select_related("score").prefetch_related(games)


def report_of(exam: Exam) -> ExamReport:
    score = exam.score
    return {
        "examId": exam.pk,
        "url": url_of(exam),
        "playerId": exam.player_id,
        "status": exam.status,
        "stoppedBecause": exam.reason or None,
        "void": exam.is_void,
        "game": score.game,
        "rulesVersion": score.rules_version,
        "scale": score.scale,
        "version": score.version or None,
        "played": exam.played,
        "of": exam.length,
        "rating": score.rating,
        "low": score.low,
        "high": score.high,
        "beyond": score.fit.beyond if score.fit else None,
        "pooledGames": score.games,
        "opponents": [
            RecordAgainstLevel(level=level, won=r["won"], drawn=r["drawn"], lost=r["lost"])
            for level, r in records_in(exam.totals, "levels").items()
        ],
        "games": [each.game_id for each in exam.games.all() if not each.is_void],
        **measures_in(exam.totals),
        "startedAt": exam.started_at,
        "endedAt": exam.ended_at,
    }


def measures_in(totals: Totals) -> Measures:
    return {
        "refusals": totals.get("refusals", 0),
        "timeouts": totals.get("timeouts", 0),
        "medianSeconds": median_seconds(totals),
        "usage": usage_in(totals),
    }


def exam_over(exam: Exam) -> SentDetails:
    score = exam.score
    details: SentDetails = {"examId": exam.pk, "game": score.game, "status": exam.status}
    if exam.reason:
        details["reason"] = exam.reason
    details["played"] = exam.played
    if fit := score.fit:
        details |= {"rating": fit.rating, "low": fit.low, "high": fit.high}
    return {**details, "url": url_of(exam)}


def url_of(row: Exam | Score) -> str:
    return settings.GRIDLOCK_URL + row.get_absolute_url()
