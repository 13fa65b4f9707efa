from celery import shared_task

from portal.figures.summing import catch_up

# A long history takes several runs, so that the clocks' sweep never waits long for a worker.
MOST_SECONDS = 5


@shared_task
def sum_days() -> None:
    catch_up(MOST_SECONDS)
