from datetime import timedelta
from unittest.mock import patch

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from tests.support.events import Event, people
from tournaments import shared_record
from tournaments.changes import changing

pytestmark = pytest.mark.django_db
TABLES = "tournaments/tables.html"


@pytest.fixture
def entrants(monkeypatch):
    monkeypatch.setattr(shared_record, "FEWEST_ENTRIES_SHARED", 4)
    return people(4)


@pytest.fixture
def event(entrants):
    return Event(entrants).next_round()


@pytest.fixture
def look(event):
    start = timezone.now()

    def look(seconds=0, client=None, **headers):
        with patch("django.utils.timezone.now", return_value=start + timedelta(seconds=seconds)):
            return (client or Client()).get(f"/tournaments/{event.id}", headers=headers)

    return look


def test_spectators_share_the_tables_and_an_entrant_has_their_own(look, entrants, client):
    first, second = look(), look()
    assert TABLES in [each.name for each in first.templates]
    assert TABLES not in [each.name for each in second.templates]
    assert first.context["tables"] == second.context["tables"]
    client.force_login(entrants[0])
    assert '<tr class="own' in look(client=client).text
    assert '<tr class="own' not in look().text


def test_a_refresh_may_lag_and_says_so_by_its_stamp_but_a_visit_never_does(look, event):
    before = look().context["stamp"]
    with changing(event.id) as tournament:
        tournament.name = "Renamed"
    assert look(1, x_stamp="older").context["stamp"] == before
    assert "Renamed" in look(1).text


def test_a_new_name_shows_soon(look, entrants):
    look()
    Player.objects.filter(pk=entrants[0].pk).update(username="Newly")
    assert "Newly" in look(11).text
