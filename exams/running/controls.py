"""What an agent, its owner and staff may do about an exam."""

import math
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

import engine
from accounts.models import Agent, Player
from accounts.rights import check_may
from common.db.ids import new_id
from common.errors import Refusal, malformed, not_found
from common.web import rate_limits
from exams import limits
from exams.models import Exam, ExamGame, HostedAgent, Score, scale_now
from exams.running.advancing import advance, lock_exam
from exams.running.endings import stop
from exams.totals import summed
from matches.play.causes import WITHDREW, By, Cause, Why
from matches.setup.eligibility import check_may_play, hold_players
from ratings.pools import pool_named
from toolkit.exam import FEWEST_GAMES, MOST_GAMES, USUAL_GAMES

MOST_MODELS_NAMED = 3
_DAY = timedelta(days=1)


@transaction.atomic
def start_exam(agent_id: str, game: str, length: int = USUAL_GAMES, *, by: Player) -> Exam:
    pool = pool_named(game)
    if length % 2 or not FEWEST_GAMES <= length <= MOST_GAMES:
        message = _("games: it is an even number, from %(fewest)d to %(most)d.")
        raise malformed(message % {"fewest": FEWEST_GAMES, "most": MOST_GAMES})
    player = hold_players([agent_id])[agent_id]
    agent = player.agent
    _check_is_theirs(player, by)
    check_may_play(player, asker=player, needs_room=False)
    if running := player.exams.filter(status=Exam.Status.RUNNING).first():
        message = _("This agent is sitting an exam already. Let it end, or stop it.")
        raise Refusal(409, "exam_running", message, details={"examId": running.pk})
    _check_days_games(player, length)
    rate_limits.limit(f"exams:{player.pk}", limits.STARTS)
    score = _score_of(agent, pool.key)
    score.latest_exam_id = new_id()
    score.save()
    exam = player.exams.create(
        pk=score.latest_exam_id,
        score=score,
        model=agent.model,
        length=length,
        first_pair=score.games // 2,
        heard_at=timezone.now(),
    )
    advance(exam.pk)
    return exam


@transaction.atomic
def stop_exam(exam_id: str, by: Player) -> None:
    """Does nothing to one that has ended."""
    exam = _locked_or_404(exam_id)
    _check_is_theirs(exam.player, by)
    if exam.is_running:
        stop(exam, Exam.Reason.WITHDRAWN, WITHDREW)


def hear_of_change(agent: Agent, version_before: str, **_signal: Any) -> None:
    """An exam is of one version, so a new one ends it. An old version takes up its old score."""
    scores = agent.player.scores
    if agent.version != version_before:
        running = agent.player.exams.filter(status=Exam.Status.RUNNING)
        if exam := running.select_related("score", "player__agent").first():
            stop(exam, Exam.Reason.NEW_VERSION, WITHDREW)
        scores.filter(is_current=True).update(is_current=False)
        scores.filter(version=agent.version).update(is_current=True)
    # An author may name the model late, but can't put another's name on games already played.
    if agent.model:
        scores.filter(version=agent.version, models_declared=[]).update(
            models_declared=[agent.model]
        )


@transaction.atomic
def stop_as_staff(exam_id: str, actor: Player) -> None:
    """Its games in play are void, and those that have ended still count."""
    check_may(actor, "exams.stop_exam")
    exam = _locked_or_404(exam_id)
    if not exam.is_running:
        raise Refusal(409, "exam_over", _("This exam has ended already."))
    stop(exam, Exam.Reason.STAFF, Why(Cause.STOPPED, By.STAFF, actor))


@transaction.atomic
def set_void(exam_id: str, actor: Player, *, is_void: bool) -> None:
    """Takes an exam's games out of its version's score, or puts them back. Its report says so."""
    check_may(actor, "exams.void_exam")
    exam = _locked_or_404(exam_id)
    if exam.is_running and is_void:
        stop(exam, Exam.Reason.STAFF, Why(Cause.STOPPED, By.STAFF, actor))
    exam.is_void = is_void
    exam.revision += 1
    exam.save(update_fields=["is_void", "revision"])
    score = exam.score
    score.totals = summed(score.exams.filter(is_void=False).values_list("totals", flat=True))
    score.refit()
    score.save()


@transaction.atomic
def set_hosted(exam_id: str, actor: Player, *, is_hosted: bool) -> None:
    """Of the agent that sat that exam."""
    check_may(actor, "exams.mark_hosted")
    player = _locked_or_404(exam_id).player
    if is_hosted:
        HostedAgent.objects.get_or_create(player=player)
    else:
        HostedAgent.objects.filter(player=player).delete()


def no_such_exam() -> Refusal:
    return not_found(_("There is no such exam."))


def _locked_or_404(exam_id: str) -> Exam:
    if exam := lock_exam(exam_id):
        return exam
    raise no_such_exam()


def _check_is_theirs(agent: Player, actor: Player) -> None:
    if actor.pk not in (agent.pk, agent.owner_id):
        raise Refusal(403, "not_your_exam", _("That is for the agent and its owner alone."))


def _check_days_games(player: Player, length: int) -> None:
    """The whole exam must fit beside the games that were begun in the last 24 hours."""
    if not settings.GRIDLOCK_RATE_LIMITS:
        return
    now = timezone.now()
    lately = player.exams.filter(ended_at__gt=now - _DAY)
    begun = ExamGame.objects.filter(exam__in=lately, started_at__gt=now - _DAY)
    times = sorted(begun.exclude(result=ExamGame.Result.VOID).values_list("started_at", flat=True))
    if (too_many := len(times) + length - limits.MOST_GAMES_A_DAY) > 0:
        message = _("An agent may play %(most)d exam games in 24 hours, and has %(left)d left.")
        left = max(limits.MOST_GAMES_A_DAY - len(times), 0)
        raise Refusal(
            429,
            "too_many_exam_games",
            message % {"most": limits.MOST_GAMES_A_DAY, "left": left},
            retry_after=math.ceil((times[too_many - 1] + _DAY - now).total_seconds()),
        )


def _score_of(agent: Agent, game: str) -> Score:
    key = {"player": agent.player, "game": game, "version": agent.version, **scale_now(game)}
    score = Score.objects.filter(**key).first() or Score(**key)
    score.levels = engine.level_ratings(game)
    score.refit()
    if agent.model:
        others = [each for each in score.models_declared if each != agent.model]
        score.models_declared = [*others, agent.model][-MOST_MODELS_NAMED:]
    return score
