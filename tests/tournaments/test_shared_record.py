from datetime import timedelta
from unittest.mock import patch

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from matches.play.moves import resign
from tests.support.api import Api
from tests.support.cast import register
from tests.support.events import Event, people
from tests.support.games import do_due_work
from tests.support.hosting import Hosted
from tournaments import replies, shared_record
from tournaments.changes import changing
from tournaments.hosting import comparison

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


def test_readers_of_the_api_share_the_tables_until_a_result_comes(event, entrants):
    first = replies.in_full(event.id, None)
    assert replies.in_full(event.id, entrants[0])["standings"] is first["standings"]

    event.lose(entrants[0])

    assert replies.in_full(event.id, None)["standings"][0]["points"] == 3


def test_the_api_lists_a_matchs_next_game_at_once(entrants):
    event = Event(entrants, best_of=3).next_round()

    def games():
        (matches,) = Api().get(f"/tournaments/{event.id}").json()["rounds"]
        return {game for match in matches for game in match["games"]}

    before = games()
    resign(entrants[0], event.game_of(entrants[0]).id)
    do_due_work()

    assert games() - before == {event.game_of(entrants[0]).id}


def test_an_event_of_few_entrants_and_many_matches_is_shared_too(monkeypatch):
    monkeypatch.setattr(shared_record, "FEWEST_MATCHES_SHARED", 2)
    event = Event(people(4)).next_round()

    assert shared_record.shared_record(event.row) is shared_record.shared_record(event.row)


def test_a_hosts_agents_are_rated_once_for_all_readers(alice, entrants, client):
    event, agents = Hosted(alice), [register(f"Model{number}", alice) for number in range(4)]
    client.force_login(alice)
    client.post(f"/tournaments/{event.id}/host", {"act": "agents", "agent": [a.pk for a in agents]})
    event.next_round().finish_round(agents)

    with patch.object(comparison, "strengths", wraps=comparison.strengths) as fit:
        pages = [client.get(f"/tournaments/{event.id}").text for _ in range(2)]
        best = event.read()["standings"][0]["rating"]

    assert fit.call_count == 1
    assert all(f"{best['low']}–" in page for page in pages)
