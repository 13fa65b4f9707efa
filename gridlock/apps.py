from importlib import import_module

from django.apps import AppConfig


class GridlockConfig(AppConfig):
    name = "gridlock"

    def ready(self) -> None:
        import_module("gridlock.celery")
