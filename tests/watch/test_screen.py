import re
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from matches.models import Seat
from tests.support.events import Event, people
from tournaments.formats import FORMATS
from tournaments.models import Announcement, Tournament
from watch.screen.slides import Slide, rows_on, slides_for


def screen(client, event, show=""):
    cache.clear()
    return client.get(f"/tournaments/{event.id}/screen", {"show": show}).text


@pytest.mark.parametrize("entrants", [2, 30, 31, 256, 10_000])
def test_every_row_has_its_turn_and_the_boards_are_never_long_away(entrants):
    slides = slides_for({"boards": 16, "pairings": entrants // 2, "table": entrants})
    rows = range(entrants)
    pages = [rows[rows_on(slide, entrants)] for slide in slides if slide.kind == "table"]
    assert [row for page in pages for row in page] == list(rows)
    assert max(map(len, pages)) <= 30
    assert all(Slide("boards") in slides[at : at + 4] for at in range(len(slides) - 3))


def test_only_its_host_is_shown_the_code(client, alice, bob):
    event = Event([bob], alice, entry_code="SESAME")
    path = f"/tournaments/{event.id}/screen"
    client.force_login(alice)
    assert all(each in client.get(path).text for each in ("SESAME<", "/join/SESAME", "Bob"))
    client.force_login(bob)
    assert "SESAME" not in client.get(path).text


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_has_its_boards_pairings_and_table(client, db, name):
    players = people(4)
    event = Event(players, format=name, minutes=60).next_round()
    assert screen(client, event, "boards").count("picture.svg") == 2
    for show in ("pairings", "table"):
        stage = re.search(f'data-slide="{show}".*<footer', screen(client, event, show), re.S)[0]
        assert all(player.name in stage for player in players)


def test_the_podium_goes_by_final_places(client, db):
    event = Event(people(4), format="knockout").next_round()
    # The lot seeds them, and in any other order the best two might meet before the final.
    players = [entry.player for entry in event.row.entries.order_by("seed")]
    event.finish(players)
    podium = re.findall(r'data-place="(\d)">\s*<bdi>(\w+)', screen(client, event, "podium"))
    assert podium == [(str(place), each.name) for place, each in enumerate(players[:3], 1)]


def test_it_names_who_is_holding_up_the_round_and_what_was_announced(client, db):
    event = Event(people(8), minutes=60).next_round()
    slow = Seat.objects.filter(awaited_since__isnull=False).last()
    Seat.objects.filter(pk=slow.pk).update(awaited_since=timezone.now() - timedelta(seconds=40))
    Announcement.objects.create(tournament=event.row, author=slow.player, text="<b>Lunch</b>")
    shown = screen(client, event)
    assert re.search(r"Waiting for</span>\s*<bdi>(\w+)", shown)[1] == slow.player.name
    assert "&lt;b&gt;Lunch" in shown
    assert "Time left" in shown
    Tournament.objects.update(status="paused", paused_from=event.row.status)
    assert "data-until" not in screen(client, event)


def test_a_second_screen_costs_one_query_and_an_unchanged_one_no_bytes(client, db, monkeypatch):
    event = Event(people(4)).next_round()
    now, path = timezone.now(), f"/tournaments/{event.id}/screen"
    monkeypatch.setattr(timezone, "now", lambda: now)
    stamp = client.get(path, headers={"X-Stamp": "old"})["X-Stamp"]
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path, headers={"X-Stamp": stamp}).status_code == 204
    assert len(queries) == 1
