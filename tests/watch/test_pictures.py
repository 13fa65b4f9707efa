import io
import os
import threading
from functools import partial
from html.parser import HTMLParser

import pytest
from PIL import Image, ImageChops, ImageColor
from pytest_django.asserts import assertContains

import engine
from accounts.models import Player
from common.errors import Refusal
from matches.play.moves import resign
from matches.play.snapshots import read_snapshot
from tests.support.events import Event
from tests.support.games import practice
from tests.support.pages import browsing_as
from tests.support.races import race
from tests.support.server import wait_until
from watch import limits, previews, studio
from watch.drawing import canvas

pytestmark = pytest.mark.django_db
STRANGER = {"REMOTE_ADDR": "203.0.113.9"}


def opened(response):
    assert response.status_code == 200
    return Image.open(io.BytesIO(response.content))


def tags_of(response):
    tags = {}

    class Reader(HTMLParser):
        def handle_starttag(self, tag, pairs):
            found = dict(pairs)
            if tag == "meta":
                tags[found.get("property") or found.get("name")] = found.get("content")

    Reader().feed(response.text)
    return tags


class TestALinkPreview:
    def test_is_there_for_the_front_page_a_game_a_player_and_an_event(
        self, client, settings, finished, alice
    ):
        settings.GRIDLOCK_URL = site = "https://gridlock.example"
        event = Event([alice], name='<b>"Cup" & \x07co</b>')
        titles = {
            "/": "Gridlock",
            finished.path: "Alice – Alice · Gridlock Ultimate",
            f"{finished.path}?at=3": "Alice – Alice · Gridlock Ultimate",
            "/players/Alice": "Alice",
            f"/tournaments/{event.id}": event.row.name,
        }
        pictures = set()
        for path, title in titles.items():
            tags = tags_of(client.get(path))
            assert (tags["og:title"], tags["og:url"]) == (title, site + path)
            assert tags["twitter:card"] == "summary_large_image"
            assert tags["twitter:image"] == tags["og:image"]
            assert tags["og:image"].startswith(f"{site}/")
            picture = opened(client.get(tags["og:image"].removeprefix(site)))
            assert (picture.format, picture.size) == ("PNG", (1200, 630))
            pictures.add(picture.tobytes())
        assert len(pictures) == len(titles)

    def test_of_a_live_game_shows_a_player_no_more_than_a_spectator(self, alice):
        game = practice(alice, "self")
        game.play(0, {"type": "bait", "cell": 40})
        snapshot = read_snapshot(game.id)
        card, draw = previews.game_card(snapshot, None), snapshot.series.rules.picture
        assert card.board == draw(snapshot.position.view(None)) != draw(snapshot.position.view(0))
        answer = browsing_as(alice).get(f"{game.path}/preview.png?view=0")
        assert answer.content == previews.png_of(card, asked_from="")

    def test_is_drawn_once_and_again_when_the_game_moves(self, alice, client, monkeypatch):
        game = practice(alice, "self")
        first = client.get(f"{game.path}/preview.png").content
        monkeypatch.setattr(studio, "PREVIEW", studio.PREVIEW._replace(places=limits.Places(0)))
        assert client.get(f"{game.path}/preview.png").content == first
        game.play(0)
        refused = client.get(f"{game.path}/preview.png")
        assert (refused.status_code, refused["Retry-After"]) == (429, "3")

    def test_keeps_a_name_in_any_script_inside_its_place(self, tmp_path):
        canvas.unpack_fonts(tmp_path)
        names = [
            "W" * 24,
            "龍" * 24,
            "محمد" * 6,
            "👩‍👩‍👧‍👦" * 24,
            "</text>&\x00\ud800",
            "a" + "\u0301" * 150,
        ]
        for name in names:
            ink = canvas.painted(900, 200, canvas.text(name, 100, 120, 58, "#fff", 500)).getbbox()
            assert 95 <= ink[0] < ink[2] <= 605, name

    @pytest.mark.parametrize("pair", ["ДЖ", "بك", "אש", "कम", "กม", "龍山", "한글"])
    def test_has_its_own_letters_where_the_host_has_no_fonts(self, tmp_path, pair):
        canvas.unpack_fonts(tmp_path)
        one, other = (
            canvas.painted(60, 60, f'<text y="40" font-size="40">{letter}</text>', has_names=False)
            for letter in pair
        )
        assert ImageChops.difference(one, other).getbbox()

    def test_of_a_deleted_player_is_gone(self, alice, client):
        Player.objects.filter(pk=alice.pk).update(is_active=False)
        assert client.get(f"/players/{alice.pk}/preview.png").status_code == 404


class TestAClip:
    @pytest.mark.parametrize("name", engine.games)
    def test_has_a_frame_for_each_position(self, alice, client, name):
        game = practice(alice, "self", game=name)
        game.play_on(4)
        resign(alice, game.id)
        answer = client.get(f"{game.path}/clip.gif?from=1&to=4&speed=2&view=all")
        clip = opened(answer)
        assert (clip.format, clip.n_frames, clip.info["duration"]) == ("GIF", 4, 500)
        assert answer["Content-Disposition"] == f'attachment; filename="gridlock-{game.id}-1-4.gif"'
        backdrop = clip.convert("RGB").getpixel((1, 300))
        assert backdrop == pytest.approx(ImageColor.getrgb(canvas.STAGE), abs=3)

    def test_shows_the_view_that_was_asked_for(self, alice, client):
        game = practice(alice, "self")
        game.play(0, {"type": "bait", "cell": 40})
        assert client.get(f"{game.path}/clip.gif").status_code == 409
        resign(alice, game.id)
        own, public = (client.get(f"{game.path}/clip.gif?to=1&view={view}") for view in ("0", ""))
        assert own.content != public.content

    def test_is_refused_with_the_reason(self, client, finished, monkeypatch):
        monkeypatch.setattr("watch.clips.MOST_CLIP_ACTIONS", 5)
        for query, status, words in [
            ("from=0&to=6", 400, "1 to 5 moves"),
            ("from=4&to=4", 400, "1 to 5 moves"),
            ("from=4&to=2", 400, "1 to 5 moves"),
            ("from=-1", 400, "whole number"),
            ("from=9&to=12", 404, "no move 12"),
            ("to=2&speed=99", 400, "speed"),
            ("to=2&view=7", 400, "view"),
        ]:
            url = f"{finished.path}/clip.gif?{query}"
            assertContains(client.get(url), words, status_code=status)
            answer = client.get(url, headers={"Accept": "application/json"})
            assert words in answer.json()["error"]["message"]

    def test_counts_against_its_address_unless_it_is_kept(
        self, client, finished, rate_limits, monkeypatch
    ):
        once = studio.CLIP._replace(rate=limits.Rate(per_second=1 / 3600, burst=1))
        monkeypatch.setattr(studio, "CLIP", once)
        statuses = [
            client.get(f"{finished.path}/clip.gif?to={to}", **STRANGER).status_code
            for to in (1, 1, 2)
        ]
        assert statuses == [200, 200, 429]


class TestTheStudio:
    def test_draws_in_another_process(self):
        assert studio.drawn(studio.PREVIEW, "who", lambda: os.getpid, "") != os.getpid()

    def test_refuses_at_once_when_its_places_are_taken(self):
        begun, go_on = threading.Event(), threading.Event()

        def slow():
            begun.set()
            go_on.wait(60)
            return partial(bytes, 1)

        first = threading.Thread(target=studio.drawn, args=(studio.CLIP, "slow", slow, ""))
        first.start()
        begun.wait(60)
        with pytest.raises(Refusal, match="busy"):
            studio.drawn(studio.CLIP, "next", lambda: partial(bytes, 2), "")
        assert studio.drawn(studio.PREVIEW, "other", lambda: partial(bytes, 3), "") == bytes(3)
        go_on.set()
        first.join()
        assert studio.drawn(studio.CLIP, "next", lambda: partial(bytes, 2), "") == bytes(2)

    def test_outlives_a_process_that_dies(self):
        with pytest.raises(Refusal, match="busy"):
            studio.drawn(studio.CLIP, "fatal", lambda: partial(os._exit, 1), "")
        assert studio.drawn(studio.CLIP, "after", lambda: partial(bytes, 1), "") == bytes(1)


def test_a_link_to_what_is_not_there_gets_a_page_that_says_so(client, finished):
    for path, words in {
        "/games/nothing": "There is no such game.",
        "/games/nothing/preview.png": "There is no such game.",
        f"{finished.path}?at=99": "There is no move 99 in this game, which has had 11.",
        f"{finished.path}/picture.svg?at=99": "There is no move 99",
        "/players/<Nobody>": "There is no player “&lt;Nobody&gt;”.",
        "/tournaments/nothing/broadcast": "There is no such tournament.",
        "/tournaments/nothing/highlights": "There is no such tournament.",
    }.items():
        assertContains(client.get(path), words, status_code=404)


def test_a_picture_that_many_ask_for_at_once_is_drawn_once():
    asking, jobs = [], []

    def job():
        jobs.append(1)
        wait_until(lambda: len(asking) == 4)
        return partial(bytes, 3)

    def ask():
        asking.append(1)
        return studio.drawn(studio.PREVIEW, "wanted by many", job, "")

    assert (race(*[ask] * 4), jobs) == ([bytes(3)] * 4, [1])
