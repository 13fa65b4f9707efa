from celery import shared_task

from gateway import deliveries


@shared_task
def tidy() -> None:
    deliveries.clear_old_rows()
