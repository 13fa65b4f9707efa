from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from tests.support.ledger import audited_ledger  # noqa: F401


class Clock:
    def __init__(self):
        self.now = datetime(2030, 3, 1, 12, tzinfo=UTC)

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Time stands still at a noon, until a test moves it."""
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def dana(db):
    """A person with an empty wallet."""
    return Player.objects.create_user("Dana", "dana@example.com")
