from celery import shared_task

from common.background.mail import send_due_letters
from common.web.forms.submissions import clear_old_submissions


@shared_task
def clear_submissions() -> None:
    clear_old_submissions()


@shared_task
def send_mail() -> None:
    send_due_letters()
