import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from tests.support.cast import register
from tests.support.events import Event, people
from tournaments.models import Entry, Pairing, Tournament


def test_a_person_enters_their_own_agent_and_nobody_elses(client, alice, bob):
    event, own, other = Event(entry_code="club"), register("Own", alice), register("Other", bob)
    address = f"/tournaments/{event.id}/entry"
    assert client.post(address, {"join": alice.pk}).url.startswith("/accounts/login/")
    client.force_login(alice)
    for player in (own, other):
        page = client.post(address, {"join": player.pk, "entry_code": "club"}, follow=True)
    assert "You can enter yourself and your own agents." in page.text
    assert list(event.table()) == [own]
    client.post(address, {"leave": own.pk})
    assert not event.table()


def test_a_persons_pick_goes_into_each_of_their_matches(client, alice, bob):
    event = Event([bob], game_name="tactics", options={})
    client.force_login(alice)
    client.post(f"/tournaments/{event.id}/entry", {"join": alice.pk, "pick_commander": "economist"})
    game = event.next_round().game_of(alice)
    commanders = game.row.state["options"]["commanders"]
    assert dict(zip(game.players, commanders, strict=True)) == {alice: "economist", bob: None}


def test_the_page_shows_each_stage_and_says_when_nothing_has_changed(client, alice):
    players = [alice, *people(2)]
    event = Event(players, name="<b>Cup", playoff_size=4, rounds_wanted=4)
    address = f"/tournaments/{event.id}"
    client.force_login(alice)
    first = client.get(address)
    assert "data-countdown" in first.text
    assert "<b>Cup" not in first.text + client.get("/tournaments").text
    assert client.get(address, headers={"X-Stamp": first.context["stamp"]}).status_code == 204
    event.next_round()
    running = client.get(address, headers={"X-Stamp": first.context["stamp"]})
    assert ("Your game is on" if event.pairing_of(alice).b else "you have a bye") in running.text
    event.finish(players)
    last = client.get(address, {"page": "x", "round": "99"}).text
    assert all(words in last for words in ["Champion", "Semi-finals", "has 1 rematch"])
    assert "3 + 3 + 3 + 3 = <strong>12</strong>" in last
    assert address in client.get(f"/games/{event.game_of(alice).id}").text
    assert client.get("/tournaments/nothing").status_code == 404


def event_after_one_round(size):
    """Inserted in bulk: only its size matters."""
    event = Event(capacity=size)
    names = [f"Of{size}n{number}" for number in range(size)]
    players = Player.objects.bulk_create(Player(username=name, name_key=name) for name in names)
    entries = Entry.objects.bulk_create(Entry(tournament=event.row, player=p) for p in players)
    played = event.row.rounds.create(number=1, closed_at=timezone.now())
    Pairing.objects.bulk_create(
        Pairing(round=played, board=board, a=a, b=b, result="1-0", played=True)
        for board, (a, b) in enumerate(zip(entries[::2], entries[1::2], strict=True))
    )
    Tournament.objects.filter(pk=event.id).update(status="swiss", rounds_paired=1, table_rounds=4)
    return event


@pytest.mark.django_db
def test_800_entrants_take_no_more_queries_than_8(client, staff):
    client.force_login(staff)
    addresses = [
        "/tournaments/{}",
        "/api/v1/tournaments/{}",
        "/admin/tournaments/tournament/{}/standings.csv",
    ]

    def queries(address):
        with CaptureQueriesContext(connection) as seen:
            assert client.get(address).status_code == 200
        return len(seen)

    small, large = event_after_one_round(8), event_after_one_round(800)
    for address in addresses:
        assert queries(address.format(small.id)) >= queries(address.format(large.id))
