from celery import shared_task

from gateway import agents, deliveries


@shared_task
def tidy() -> None:
    deliveries.clear_old_rows()
    agents.ping_idle_agents()
