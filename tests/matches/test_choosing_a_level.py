import re

import pytest

import engine
from accounts.players import house_bot
from matches.models import Game
from matches.pages.levels import level_for, next_level_after
from matches.play.moves import resign
from matches.play.snapshots import read_snapshot
from tests.support.games import practice
from tests.support.pages import browsing_as

ULTIMATE = engine.games["ultimate"]


def latest():
    return read_snapshot(Game.objects.latest("created_at").pk)


def test_no_id_stands_twice_in_the_lobby(client, db):
    ids = re.findall(r' id="([^"]+)"', client.get("/play").text)
    assert [each for each in ids if ids.count(each) > 1] == []
    assert "id_rated_helptext" in ids


def test_a_newcomer_meets_level_2(client, db):
    client.post("/play", {"game": "ultimate"})
    assert "Level 2" in [seat.player.name for seat in latest().seats]


@pytest.mark.parametrize(
    ("met", "has_won", "suggested"),
    [("level-3", True, "level-4"), ("level-3", False, "level-3"), ("level-8", True, "level-8")],
)
def test_the_lobby_suggests_the_next_level_after_a_win(alice, met, has_won, suggested):
    resign(house_bot(met) if has_won else alice, practice(alice, met).id)
    assert level_for(alice, ULTIMATE) == suggested
    assert f'value="{suggested}" checked' in browsing_as(alice).get("/play?game=ultimate").text
    assert level_for(alice, engine.games["tactics"]) == "level-2"


@pytest.mark.parametrize(
    "asked",
    [
        {"game": "ultimate", "option_variant": "classic", "private": "on"},
        {"game": "tactics", "pick_commander": "economist"},
    ],
)
def test_the_next_level_is_offered_on_the_same_terms(alice, asked):
    page = browsing_as(alice)
    page.post("/play", {**asked, "bot_2": "level-2", "order": "host"})
    offer = next_level_after(latest(), alice)
    assert offer["label"] == "Play Level 3"
    assert offer["fields"].items() >= {**asked, "bot_2": "level-3"}.items()
    page.post("/play", offer["fields"])
    assert "Level 3" in [seat.player.name for seat in latest().seats]


def test_nothing_is_offered_to_a_spectator_or_beyond_the_levels(alice, bob):
    practice(alice, "level-2")
    assert next_level_after(latest(), bob) is None
    for opponent in ("level-8", "casual", "self"):
        practice(alice, opponent)
        assert next_level_after(latest(), alice) is None
