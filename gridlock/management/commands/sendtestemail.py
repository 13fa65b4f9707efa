from typing import Any

from django.conf import settings
from django.core.management.commands import sendtestemail


class Command(sendtestemail.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        """Goes round the outbox, so that the mail server's answer is seen here."""
        settings.EMAIL_BACKEND = settings.GRIDLOCK_MAIL_SENDER
        super().handle(*args, **options)
