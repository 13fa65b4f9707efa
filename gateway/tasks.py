from celery import shared_task

from gateway import deliveries, presence


@shared_task
def tidy() -> None:
    deliveries.clear_old_rows()
    presence.ping_idle_agents()
