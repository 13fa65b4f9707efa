from celery import shared_task

from gateway import deliveries, reaching


@shared_task
def tidy() -> None:
    deliveries.clear_old_rows()
    reaching.ping_idle_agents()
