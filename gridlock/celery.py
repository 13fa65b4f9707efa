import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gridlock.settings")

app = Celery("gridlock")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Tasks are sent from many threads, and each would otherwise get an unconfigured app.
app.set_default()
