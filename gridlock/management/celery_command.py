from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from gridlock.celery import app


class CeleryCommand(BaseCommand):
    def celery_arguments(self, options: dict[str, Any]) -> list[str]:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("This needs REDIS_URL. Without it, `gridlock serve` does this work.")
        # A worker forks, and its children must not share this process's connections.
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]
        app.start(["--quiet", *self.celery_arguments(options)])
