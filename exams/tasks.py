"""Every task is safe to run twice, and safe to lose."""

from celery import shared_task

from common.background.due import nudge
from exams.running import advancing


@shared_task
def sweep() -> None:
    for exam_id in advancing.exams_due():
        nudge(advance.name, exam_id)


@shared_task
def advance(exam_id: str) -> None:
    advancing.advance(exam_id)
