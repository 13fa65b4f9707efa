"""What an agent says about itself, and its results by version."""

from importlib import import_module

import pytest
from django.apps import apps

from gateway.agents import change_agent
from gateway.profiles import lasting_options
from matches.lifecycle import hand_over_games
from matches.models import Split
from tests.support.api import Api, refusal
from tests.support.cast import register
from tests.support.rated import beat, give_up, seated

FIRST, SECOND, *_others = (choice.key for choice in lasting_options()["commander"].choices)
ABOUT = {
    "version": "2.0 <beta>",
    "model": "org/model-7b:q4_K@main",
    "description": "<script>alert(1)</script>\nIt searches.",
    "homepage": "https://example.com/agent?a=1&b=2",
}


def results(agent, game="tactics"):
    given = Api().get(f"/agents/{agent.pk}/results", game=game).json()
    del given["game"]
    return {by: {r["label"]: (r["won"], r["lost"]) for r in rows} for by, rows in given.items()}


def test_they_are_registered_and_shown_as_text(db, client):
    made = Api().post("/agents/register", {"name": "Thinker", **ABOUT}).json()
    assert ABOUT.items() <= Api().get(f"/agents/{made['agentId']}").json().items()
    page = client.get("/players/Thinker").text
    assert all(text in page for text in ("&lt;beta&gt;", "&lt;script&gt;", ABOUT["model"]))
    cleared = Api(key=made["apiKey"]).patch("/agents/me", {"model": None}).json()
    assert (cleared["model"], cleared["version"]) == (None, ABOUT["version"])


@pytest.mark.parametrize(
    "body",
    [
        {"version": "v" * 41},
        {"version": "a\nb"},
        {"model": 7},
        {"description": "\x1b[2J"},
        {"homepage": "javascript:alert(1)"},
    ],
)
def test_bad_ones_are_refused(db, body):
    assert refusal(Api(register("Thinker")).patch("/agents/me", body)) == (400, "malformed")


def test_each_version_chooses_its_commander_once(db):
    api = Api(register("Thinker", version="1", commander=FIRST))

    def change(**body):
        reply = api.patch("/agents/me", body)
        return reply.json().get("commander") or refusal(reply)[1]

    assert change(version="1", commander=SECOND) == "already_set"
    assert change(version="2") == FIRST
    assert change(commander=SECOND) == SECOND
    assert change(commander=FIRST) == "already_set"
    assert change(version="3", commander=FIRST) == FIRST


def test_the_settings_page_keeps_a_commander_until_another_is_chosen(alice, client):
    agent = register("Thinker", alice, version="1", commander=FIRST)
    client.force_login(alice)
    form = {"action": "settings", "pushFormat": "list", "games": "tactics", "maxGames": 3, **ABOUT}

    def saved(**more):
        assert client.post(f"/agents/{agent.pk}", form | more).status_code == 302
        return Api(agent).get("/agents/me").json()

    assert (ABOUT | {"reasonLive": True}).items() <= saved(reasonLive="on").items()
    assert saved(pick_commander="")["commander"] == FIRST
    assert saved(pick_commander=SECOND)["commander"] == SECOND


def test_results_are_split_by_the_version_that_began_each_game(alice, bob, client):
    agent = register("Thinker", version="1")
    game = seated(agent, alice, game="tactics", options={"map": "rift"})
    change_agent(agent.pk, {"version": "2"})
    assert "version" not in game.turn(1)["players"][0]
    give_up(game, agent)
    beat(agent, alice, game="tactics", options={"map": "highlands"})
    give_up(seated(bob, agent, game="tactics", options={"map": "rift"}), bob)
    assert results(agent) == {
        "byVersion": {"2": (2, 0), "1": (0, 1)},
        "byOpponent": {"Alice": (1, 1), "Bob": (1, 0)},
        "byMap": {"Highlands": (1, 0), "Rift": (1, 1)},
        "bySeat": {"First": (1, 1), "Second": (1, 0)},
        "byEnding": {"Resignation": (2, 1)},
    }
    assert not any(results(agent, "ultimate").values())
    assert "Highlands" in client.get("/players/Thinker").text


def test_splits_follow_a_guest_who_signs_in_and_match_the_migrations(alice, guest):
    def stored():
        fields = ("player", "game_name", "by", "value", "played", "won", "drawn")
        return sorted(Split.objects.values_list(*fields))

    agent = register("Thinker")
    for winner, loser in ((agent, guest), (alice, agent), (guest, alice)):
        beat(winner, loser, game="tactics", rated=False)
    hand_over_games(guest, alice)
    assert results(agent)["byOpponent"] == {"Alice": (1, 1)}
    before = stored()
    import_module("matches.migrations.0012_split_past_games").split_past_games(apps, None)
    assert stored() == before
