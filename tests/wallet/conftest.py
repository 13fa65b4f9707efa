import time
from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from accounts.models import Player
from tests.support.ledger import audited_ledger  # noqa: F401
from tests.wallet.doing import signed_in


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


@pytest.fixture
def support(db):
    """The admin, as somebody who is in the Support group and has no other right."""
    member = Player.objects.create_user("Sam", is_staff=True)
    member.groups.add(Group.objects.get(name="Support"))
    return signed_in(member)


@pytest.fixture
def dawdle(monkeypatch):
    """Pauses around each save of a model, so that with no lock rivals would miss each other."""

    def slow_down(model, seconds=0.1):
        save = model.save

        def slow_save(row, *args, **options):
            time.sleep(seconds)
            save(row, *args, **options)
            time.sleep(seconds)

        monkeypatch.setattr(model, "save", slow_save)

    return slow_down
