from celery import shared_task

from common.web.forms.submissions import clear_old_submissions


@shared_task
def clear_submissions() -> None:
    clear_old_submissions()
