"""Keeping an exam going. All that it needs is in its rows, so it is safe to do at any time."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.utils import timezone

from accounts.models import Agent
from accounts.suspensions import suspended_one
from common.db.locks import locked
from exams import limits
from exams.models import Exam, ExamGame
from exams.running.endings import BY_THE_CLOCK, BY_THE_HOUSE, finish, stop
from exams.running.games import (
    count_ended,
    ended_in_silence,
    last_move_in,
    numbers_left,
    start_game,
)
from matches.limits import open_games
from matches.models import Series
from matches.play.causes import SUSPENDED
from toolkit.exam import GAMES_AT_ONCE

# A game's end is heard of at once. Nothing announces a suspension, or room left by other games.
LOOK_AGAIN_AFTER = timedelta(seconds=30)
LOOK_FOR_ROOM_AFTER = timedelta(seconds=2)


def lock_exam(exam_id: str) -> Exam | None:
    """Takes its agent's lock, as all that gives an agent a game does. None if it is deleted."""
    exams = Exam.objects.filter(pk=exam_id)
    if player_id := exams.values_list("player", flat=True).first():
        locked(Agent.objects.filter(pk=player_id)).values("pk").get()
    return exams.select_related("score", "player__agent", "player__owner").first()


def exams_due() -> list[str]:
    now = timezone.now()
    # A time too far ahead was set before the host's clock was put back.
    waiting = Exam.objects.filter(due_at__isnull=False)
    due = waiting.exclude(due_at__range=(now, now + 2 * LOOK_AGAIN_AFTER)).order_by("due_at")
    return list(due.values_list("pk", flat=True)[:100])


def hear_of_ending(series: Series) -> None:
    advance(series.exam_id)


@transaction.atomic
def advance(exam_id: str) -> None:
    """Counts the games that have ended, and then starts more, or ends the exam."""
    exam = lock_exam(exam_id)
    if exam is None or not exam.is_running:
        return
    games = list(exam.games.all())
    # Time alone doesn't show that it has gone, since the server may have been down.
    has_timed_out = any(map(ended_in_silence, count_ended(exam, games)))
    if exam.played == exam.length:
        finish(exam)
    elif not exam.score.is_on_todays_scale:
        stop(exam, Exam.Reason.NEW_SCALE, BY_THE_HOUSE)
    elif sum(each.is_void for each in games) >= limits.MOST_VOID_GAMES:
        stop(exam, Exam.Reason.HOUSE_FAILED, BY_THE_HOUSE)
    elif suspended_one(exam.player):
        stop(exam, Exam.Reason.WITHDRAWN, SUSPENDED)
    elif has_timed_out and _has_gone(exam, games):
        stop(exam, Exam.Reason.SILENT, BY_THE_CLOCK)
    else:
        _fill_room(exam, games)


def _has_gone(exam: Exam, games: Sequence[ExamGame]) -> bool:
    moves = (last_move_in(each) for each in games if each.is_playing)
    return timezone.now() - max([exam.heard_at, *filter(None, moves)]) >= limits.LONGEST_SILENCE


def _fill_room(exam: Exam, games: list[ExamGame]) -> None:
    now, playing = timezone.now(), sum(each.is_playing for each in games)
    wanted = list(islice(numbers_left(exam, games), GAMES_AT_ONCE - playing))
    room = max(exam.player.agent.max_games - open_games(exam.player), 0)
    for number in wanted[:room]:
        games.append(start_game(exam, number, games))
        exam.revision += 1
    idle_since = None if playing or room else exam.idle_since or now
    exam.revision += idle_since != exam.idle_since
    exam.idle_since = idle_since
    if idle_since and now - idle_since >= limits.LONGEST_WAIT_FOR_ROOM:
        stop(exam, Exam.Reason.NO_ROOM, BY_THE_CLOCK)
        return
    exam.due_at = now + (LOOK_FOR_ROOM_AFTER if idle_since else LOOK_AGAIN_AFTER)
    exam.save()
