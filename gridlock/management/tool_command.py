from typing import Any

from django.core.management.base import BaseCommand, CommandError


class ToolCommand(BaseCommand):
    """Only lists a tool in `gridlock help`: the command line runs it before Django is set up."""

    def handle(self, *args: Any, **options: Any) -> None:
        raise CommandError("Run this through the `gridlock` command or manage.py.")
