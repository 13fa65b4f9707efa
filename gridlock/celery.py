import os
import sys

from celery import Celery
from celery.signals import task_postrun
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gridlock.settings")

_path = list(sys.path)
app = Celery("gridlock")
# Celery puts the current folder first, where an agent's own engine.py would take the place of ours.
sys.path[:] = _path
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Tasks are sent from many threads, and each would otherwise get an unconfigured app.
app.set_default()


@task_postrun.connect
def _hand_back_connection(**_signal: object) -> None:
    """As at the end of a request."""
    close_old_connections()
