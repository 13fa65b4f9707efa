"""Ending an exam, whose lock the caller holds. Stopping never takes a bad game off the record."""

from django.utils import timezone

from accounts.notices import notify
from exams.models import Exam, ExamGame
from exams.replies import exam_over
from exams.running.games import count_ended, numbers_left, start_game
from matches.play.causes import By, Cause, Why
from matches.play.moves import abort
from matches.play.table import Table

NOT_THE_AGENTS_DOING = (Exam.Reason.NEW_SCALE, Exam.Reason.HOUSE_FAILED, Exam.Reason.STAFF)
BY_THE_CLOCK = Why(Cause.WITHDRAWN, By.CLOCK)
BY_THE_HOUSE = Why(Cause.STOPPED, None)


def finish(exam: Exam) -> None:
    _close(exam, Exam.Status.FINISHED)


def stop(exam: Exam, reason: Exam.Reason, why: Why) -> None:
    """Games in play are forfeited, or are void if the agent is not why it stops."""
    games = list(exam.games.all())
    count_ended(exam, games)
    if exam.played == exam.length:
        finish(exam)
        return
    is_excused = reason in NOT_THE_AGENTS_DOING or not exam.score.is_on_todays_scale
    if not is_excused:
        _start_second_halves(exam, games)
    for entry in sorted((each for each in games if each.is_playing), key=lambda e: e.game_id):
        table = Table.lock(entry.game_id)
        if table.game.is_over:
            continue  # It ended just now, and counts as it ended.
        if is_excused:
            abort(table, why if reason in NOT_THE_AGENTS_DOING else BY_THE_HOUSE)
        else:
            table.resign(table.seats[entry.seat], why)
            table.save()
    count_ended(exam, games)
    exam.reason = reason
    _close(exam, Exam.Status.STOPPED)


def _start_second_halves(exam: Exam, games: list[ExamGame]) -> None:
    """This keeps an agent from playing the seat that suits it, and stopping before the other."""
    half_played = {each.number // 2 for each in games if not (each.is_playing or each.is_void)}
    for number in list(numbers_left(exam, games)):
        if number // 2 in half_played:
            games.append(start_game(exam, number, games))


def _close(exam: Exam, status: Exam.Status) -> None:
    exam.status, exam.ended_at = status, timezone.now()
    exam.due_at = exam.idle_since = None
    exam.revision += 1
    exam.save()
    notify([exam.player], "exam_over", **exam_over(exam))
