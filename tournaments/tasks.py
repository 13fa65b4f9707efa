"""Every task is safe to run twice, and safe to lose: the sweep finds its row again."""

from celery import shared_task

from common.due import nudge
from tournaments import advancing, prizes


@shared_task
def sweep() -> None:
    for tournament_id in advancing.due_tournaments():
        nudge(advance.name, tournament_id)
    for prize_id in prizes.due_prizes():
        nudge(pay_prize.name, prize_id)


@shared_task
def advance(tournament_id: str) -> None:
    # To the back of the queue between steps, so that no clock waits behind a large round.
    if advancing.advance(tournament_id):
        nudge(advance.name, tournament_id)


@shared_task
def pay_prize(prize_id: int) -> None:
    prizes.pay_prize(prize_id)
