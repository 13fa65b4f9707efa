from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from accounts.guests import clear_lost_guests


@shared_task
def clear_sessions() -> None:
    SessionStore.clear_expired()
    clear_lost_guests()
