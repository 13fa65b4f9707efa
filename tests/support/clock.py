from datetime import timedelta

from django.utils import timezone

from tests.support.events import do_event_work


class Clock:
    """Stands still until a test moves it on."""

    def __init__(self, monkeypatch):
        self.now = timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: self.now)

    def go_to(self, moment):
        self.now = moment
        for _hand_over in range(3):  # From the event to its games, and back.
            do_event_work()

    def wait(self, **length):
        self.go_to(self.now + timedelta(**length))
