"""Every task is safe to run twice, and safe to lose: the sweep finds its row again."""

from celery import shared_task

from common.background.due import nudge
from tournaments.prizes import awards
from tournaments.running import steps


@shared_task
def sweep() -> None:
    for tournament_id in steps.due_tournaments():
        nudge(advance.name, tournament_id)
    for prize_id in awards.due_prizes():
        nudge(pay_prize.name, prize_id)


@shared_task
def advance(tournament_id: str) -> None:
    # To the back of the queue between steps, so that no clock waits behind a large round.
    if steps.advance(tournament_id):
        nudge(advance.name, tournament_id)


@shared_task
def pay_prize(prize_id: int) -> None:
    awards.pay_prize(prize_id)
