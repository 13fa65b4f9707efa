from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from matches.models import Seat
from tests.support.events import Event, people, players_in
from tournaments.entering.entries import leave
from tournaments.models import Entry
from watch import highlights, limits
from watch.highlights import highlights_of, scenes_around

pytestmark = pytest.mark.django_db


def played_out(players, **plan):
    """Each game has six moves before its loser resigns. The first player wins the event."""
    event = Event(players, rated=False, **plan)
    while not event.row.is_over:
        event.next_round()
        for pairing in event.pairings():
            event.game_of(pairing.a.player).play_on(6)
        event.finish_round(players)
    return event


def game_in(event, player, number):
    return event.pairing_of(player, number).series.games.get()


def test_a_broadcast_ends_with_joint_champions_and_without_those_who_left(client):
    players = people(6)
    event = Event(players, rounds_wanted=1).next_round()
    leave(event.id, players[-1])
    page = client.get(f"/tournaments/{event.finish(players).id}/broadcast")
    assertContains(page, "Joint champions")
    assert [each.rank for each in page.context["leaders"]] == [1, 1, 3, 4, 4]


def test_a_broadcast_goes_from_countdown_to_top_board_to_champion(client):
    players = people(4)
    event = Event(players, rounds_wanted=2)
    path = f"/tournaments/{event.id}/broadcast"
    assertContains(client.get(f"/tournaments/{event.id}"), path)
    page = client.get(path)
    assertContains(page, "Starts in")
    assertNotContains(page, 'href="/play"')

    event.next_round().finish_round(players)
    page = client.get(path)
    assertContains(page, "Next: Round 2")
    assert [each[1:] for each in page.context["leaders"]] == [(3, 1), (3, 1), (0, 3), (0, 3)]

    event.next_round()
    top = event.game_of(players[0])
    other = event.game_of(players_in(event.pairings()[1])[0])
    assertContains(client.get(path), f'data-live-game="{top.id}"')
    stalled = Seat.objects.filter(game=top.id).exclude(awaited_since=None)
    stalled.update(awaited_since=timezone.now() - timedelta(minutes=5))
    assertContains(client.get(path), f'data-live-game="{other.id}"')

    event.finish_round(players)
    page = client.get(path)
    assertContains(page, "Champion")
    assert page.context["leaders"][0].entry.player == players[0]


def test_a_reel_has_the_upset_and_the_comeback_and_ends_with_the_final(client, monkeypatch):
    players = people(4)
    event = played_out(players, rounds_wanted=1, playoff_size=4)
    final, upset = game_in(event, players[0], 3), game_in(event, players[0], 1)
    comeback = game_in(event, players[0], 2)
    upset.seats.update(rating=1700)
    upset.seats.filter(player=players[0]).update(rating=1400)

    def leads_of(snapshot):
        shares = [[0.5, 0.5] for _ in range(8)]
        if snapshot.game != comeback:
            return {"shares": shares, "turningPoints": []}
        winner = comeback.seats.get(player=players[0]).number
        shares[2][winner], shares[2][1 - winner] = 0.1, 0.9
        return {"shares": shares, "turningPoints": [{"at": 3, "seat": winner, "swing": 0.4}]}

    monkeypatch.setattr(highlights, "leads_of", leads_of)
    assert [(each.game_id, each.kind, each.figures) for each in highlights_of(event.row)] == [
        (comeback.pk, "comeback", {"lowest": 10}),
        (upset.pk, "upset", {"rating_gap": 300}),
        (final.pk, "final", {}),
    ]
    path = f"/tournaments/{event.id}/highlights"
    assertContains(client.get(f"/tournaments/{event.id}"), path)
    assertContains(client.get(path), "The winner was rated 300 points lower.")
    assertContains(client.get(path), "chances fell to 10%.")


def test_a_reel_replays_only_a_few_games_and_only_once(client, monkeypatch):
    players = people(4)
    event, replayed, real = played_out(players, rounds_wanted=2), [], highlights.leads_of
    monkeypatch.setattr(highlights, "GAMES_SEARCHED", 1)
    monkeypatch.setattr(highlights, "leads_of", lambda each: replayed.append(each) or real(each))
    path = f"/tournaments/{event.id}/highlights"
    with limits.reel_places.one():
        waiting = client.get(path)
    assert (waiting.status_code, waiting["Refresh"]) == (429, "3")
    for _ in range(2):
        assertContains(client.get(path), "Their last win of the event.")
    assert len(replayed) == 2


def test_an_upset_by_places_counts_unless_its_winner_was_disqualified():
    players = people(4)
    event = played_out(players, rounds_wanted=1)
    winner, loser = sorted(players_in(event.pairing_of(players[0])), key=players.index)
    Entry.objects.filter(player=winner).update(place=9)
    Entry.objects.filter(player=loser).update(place=2)
    row = event.row
    assert {"place_gap": 7} in [each.figures for each in highlights_of(row)]
    Entry.objects.filter(player=winner).update(status=Entry.Status.DISQUALIFIED)
    row.revision += 1
    assert game_in(event, winner, 1).pk not in [each.game_id for each in highlights_of(row)]


def test_an_event_with_nothing_to_show_says_why(client):
    players = people(2)
    event = Event(players, rounds_wanted=1)
    path = f"/tournaments/{event.id}/highlights"
    assertContains(client.get(path), "once it is over")
    event.finish(players)
    assertContains(client.get(path), "went far enough")


def test_scenes_stay_inside_the_game_and_join_where_they_touch():
    assert scenes_around([1, 20, 24, 40], 40) == [[0, 3], [17, 26], [37, 40]]
