"""Every task is safe to run twice, and safe to lose."""

from celery import shared_task

from common.background.due import nudge
from ratings import seasons
from ratings.ladder.sweep import sweep


@shared_task
def turn_season() -> None:
    seasons.close_season_if_due()
    # To the back of the queue between batches, so that no clock waits behind a large table.
    if seasons.carry_over_some():
        nudge(turn_season.name)


@shared_task
def sweep_ladder() -> None:
    sweep()
