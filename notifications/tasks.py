from celery import shared_task

from common.background.due import nudge
from notifications import lifecycle
from notifications.delivery import mail
from notifications.delivery.sweep import sweep as sweep_once


@shared_task
def sweep() -> None:
    if sweep_once():
        nudge(sweep.name)


@shared_task
def send_mail() -> None:
    mail.send_due_mail()


@shared_task
def tidy() -> None:
    lifecycle.clear_old_rows()
