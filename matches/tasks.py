"""Every task is safe to run twice, and safe to lose: the sweep finds its row again."""

from contextlib import suppress
from datetime import datetime

from celery import shared_task
from django.utils import timezone
from redis import RedisError

from common.background import heartbeats
from common.background.due import nudge
from matches.bots import shares, spare_time
from matches.models import GameEnded, MatchEnded
from matches.play import attendance, clocks, outages
from matches.setup import challenges, listeners, practice, presence, series


@shared_task
def sweep() -> None:
    heartbeats.beat(heartbeats.SWEEP)
    if as_of := outages.account_for_outages():
        for game_id in clocks.overdue_games(as_of):
            nudge(record_timeout.name, game_id, as_of.isoformat())
        for game_id in attendance.games_to_look_at(as_of):
            nudge(record_absences.name, game_id, as_of.isoformat())
    for game_id in GameEnded.objects.values_list("game", flat=True)[:500]:
        nudge(settle_game.name, game_id)
    for ending_id in MatchEnded.objects.values_list("pk", flat=True)[:500]:
        nudge(pass_on_ending.name, ending_id)
    for _turn in shares.next_turns()[:50]:
        nudge(move_for_bot.name)


@shared_task
def record_timeout(game_id: str, as_of: str) -> None:
    # The host's clock may have been set back since this was sent.
    clocks.record_timeout(game_id, min(datetime.fromisoformat(as_of), timezone.now()))


@shared_task
def record_absences(game_id: str, as_of: str) -> None:
    attendance.record_absences(game_id, min(datetime.fromisoformat(as_of), timezone.now()))


@shared_task
def settle_game(game_id: str) -> None:
    series.settle_game(game_id)


@shared_task
def pass_on_ending(ending_id: int) -> None:
    listeners.pass_on(ending_id)


@shared_task
def move_for_bot() -> None:
    """It names no turn, so the order of the queue has no say in whose comes next."""
    heartbeats.beat_now_and_then(heartbeats.BOTS)
    with suppress(RedisError):
        if shares.take_fairest_turn() or spare_time.take_step():
            nudge(move_for_bot.name)


@shared_task
def beat_for_bots() -> None:
    """Shows that an idle bots worker is alive. A busy one shows it as it moves."""
    heartbeats.beat_now_and_then(heartbeats.BOTS)
    spare_time.wake()


@shared_task
def tidy() -> None:
    practice.resign_abandoned_games()
    presence.tidy_tables()
    challenges.record_lapses()
