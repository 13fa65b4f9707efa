import json
import secrets
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.api import Api
from tests.support.clock import Clock
from tests.support.games import CLASSIC, challenge
from tests.support.loopback import answering_posts
from tests.support.notifications import Browser, notify


@pytest.fixture
def clock(db, monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def wait(clock):
    """Time passes, and then whatever is due is pushed."""

    def for_so_long(**length):
        clock.now += timedelta(**length)
        notify()

    return for_so_long


@pytest.fixture
def game(clock):
    """`game(first, second)` starts one in which `first` has just been given the move."""

    def start(first, second, **terms):
        match = challenge(first, second, options=CLASSIC, **terms)
        if match.players[0] != first:
            match.play(0)
        # The database's default for a game's start is not on the test's clock.
        type(match.row).objects.filter(pk=match.id).update(created_at=timezone.now())
        return match

    return start


class Service:
    """A push service. It takes every push, unless it has been given other `answers`."""

    def __init__(self):
        self.requests, self.answers = [], []

    def answer(self, request, body):
        self.requests.append((request.path, request.headers, body))
        return self.answers.pop(0) if self.answers else (201, b"")


@pytest.fixture
def service():
    service = Service()
    with answering_posts(service.answer) as service.url:
        yield service


class Phone(Browser):
    def __init__(self, player, service, **headers):
        self.path, self.service = f"/{secrets.token_hex(4)}", service
        super().__init__(service.url + self.path)
        self.api = Api(player)
        added = self.api.post("/me/devices", self.subscription, headers=headers)
        assert added.status_code == 201, added.json()
        self.id = added.json()["deviceId"]

    def pushes(self):
        """Those that came since it was last asked."""
        own = [each for each in self.service.requests if each[0] == self.path]
        for each in own:
            self.service.requests.remove(each)
        return [self.decrypt(body) for _path, _headers, body in own]

    def titles(self):
        return [push["title"] for push in self.pushes()]


@pytest.fixture
def phone(clock, service):
    return lambda player, at=service, **headers: Phone(player, at, **headers)


@pytest.fixture
def look():
    def at(api, match=None, looking=True):
        body = {"looking": looking, **({"gameId": match.id} if match else {})}
        return api.client.put("/api/v1/me/looking", json.dumps(body)).json()["isHeeded"]

    return at
