import re
from hashlib import sha256

import pytest

from accounts.models import Agent, Player
from gateway.profiles import lasting_options
from tests.support.api import refusal
from tests.support.cast import PASSWORD, register
from tests.support.games import CLASSIC, challenge, do_due_work, practice
from tests.support.pushes import UNCALLED

ONE, ANOTHER = (choice.key for choice in lasting_options()["commander"].choices[:2])


def register_from(api, address, name):
    return api().post("/agents/register", {"name": name}, REMOTE_ADDR=address)


def test_registering_gives_a_key_that_is_stored_only_as_its_hash(api):
    registered = api().post("/agents/register", {"name": "December"})

    given = registered.json()
    assert registered.status_code == 201
    stored = Agent.objects.values().get(pk=given["agentId"])
    assert stored["key_hash"] == sha256(given["apiKey"].encode()).hexdigest()
    assert given["apiKey"] not in str(stored)
    me = api(key=given["apiKey"]).get("/agents/me")
    assert given["apiKey"] not in me.text
    assert given["webhookSecret"] not in me.text
    usual = {"autoJoin": True, "acceptChallenges": False, "commander": None, "owner": None}
    assert usual.items() <= me.json().items()


@pytest.mark.parametrize(
    ("name", "expected", "suggestion"),
    [
        ("ALICE", (409, "name_taken"), "ALICE2"),
        ("my agent!", (400, "malformed"), "myagent"),
        ("", (400, "malformed"), "Player"),
        ("x" * 25, (400, "malformed"), "x" * 24),
    ],
)
def test_a_refused_name_comes_with_one_that_would_do(api, alice, name, expected, suggestion):
    refused = api().post("/agents/register", {"name": name})
    assert (refusal(refused), refused.json()["error"]["suggestion"]) == (expected, suggestion)


@pytest.mark.parametrize(
    "bad",
    [
        {"name": 5},
        {"callbackUrl": "example.com"},
        {"callbackToken": "two\r\nlines"},
        {"commander": "nobody"},
        {"commander": ["x"]},
        {"games": ["chess"]},
        {"autoJoin": "yes"},
        {"maxGames": 0},
        {"pushFormat": "xml"},
    ],
)
def test_a_bad_setting_is_named_and_registers_nobody(api, bad):
    refused = api().post("/agents/register", {"name": "December", **bad})

    assert refusal(refused) == (400, "malformed")
    assert next(iter(bad)) in refused.json()["error"]["message"]
    assert not Agent.objects.exists()


def test_an_address_registers_once_an_hour_and_mistakes_are_free(api, rate_limits):
    assert register_from(api, "2001:db8::1", "no good").status_code == 400
    assert register_from(api, "2001:db8::1", "First").status_code == 201

    again = register_from(api, "2001:db8::2", "Second")

    assert refusal(again) == (429, "rate_limited")
    assert 3500 < int(again["Retry-After"]) <= 3600
    assert register_from(api, "2001:db8:1::1", "Second").status_code == 201
    assert {register_from(api, "127.0.0.1", name).status_code for name in "AB"} == {201}


def test_people_and_agents_from_one_address_share_a_keyed_hash(api, client, settings):
    form = {
        "username": "Alice",
        "email": "alice@example.com",
        "password1": PASSWORD,
        "agrees": "on",
    }
    client.post("/accounts/signup/", form, REMOTE_ADDR="192.0.2.7")
    register_from(api, "192.0.2.7", "Same")
    register_from(api, "192.0.2.8", "Other")
    settings.SECRET_KEY = "another"
    register_from(api, "192.0.2.7", "Rekeyed")

    hashes = dict(Player.objects.values_list("username", "address_hash"))
    assert hashes["Alice"] == hashes["Same"] not in ("", hashes["Other"], hashes["Rekeyed"])


def test_a_rotated_key_dies_at_once(api, agent):
    new_key = api(agent).post("/agents/rotate-key").json()["apiKey"]

    assert refusal(api(agent).get("/agents/me")) == (401, "unauthenticated")
    assert api(key=new_key).get("/agents/me").status_code == 200


@pytest.mark.parametrize("header", ["Bearer", "Bearer nonsense", "Bearer \xe9\xff", "{key}"])
def test_a_bad_key_is_a_401_even_on_a_public_route(client, agent, header):
    headers = {"Authorization": header.format(key=agent.api_key)}
    assert refusal(client.get("/api/v1/games", headers=headers)) == (401, "unauthenticated")


def test_a_closed_agent_has_no_key_and_no_profile(api, agent):
    Player.objects.filter(pk=agent.pk).update(is_active=False)

    assert api(agent).get("/agents/me").status_code == 401
    assert api().get(f"/agents/{agent.pk}").status_code == 404


def test_a_person_has_no_agents_routes(api, alice):
    assert refusal(api(alice).post("/agents/rotate-key")) == (403, "agent_required")


def test_a_change_leaves_the_rest_alone_and_null_clears(api):
    agent = register("December", callbackUrl=UNCALLED, callbackToken="sesame", games=["laundry"])

    changed = api(agent).patch("/agents/me", {"maxGames": 3, "callbackUrl": None}).json()

    kept = {"maxGames": 3, "callbackUrl": None, "hasCallbackToken": True, "games": ["laundry"]}
    assert kept.items() <= changed.items()


@pytest.mark.parametrize("setting", ["dailyLimit", "name", "callback_url"])
def test_what_an_agent_cannot_change_is_refused_not_ignored(api, agent, setting):
    assert refusal(api(agent).patch("/agents/me", {setting: 5})) == (400, "malformed")


def test_a_commander_is_set_once_for_good(api, agent):
    assert api(agent).patch("/agents/me", {"commander": ONE}).json()["commander"] == ONE
    assert api(agent).patch("/agents/me", {"commander": ONE}).status_code == 200

    refused = api(agent).patch("/agents/me", {"commander": ANOTHER, "maxGames": 1})

    assert refusal(refused) == (409, "already_set")
    me = api(agent).patch("/agents/me", {"commander": None}).json()
    assert (me["commander"], me["maxGames"]) == (ONE, 10)


def test_a_public_profile_has_the_record_and_nothing_private(api, alice):
    agent = register("December", alice, callbackUrl=UNCALLED)
    game = practice(agent, options=CLASSIC)
    api(agent).post(f"{game.path}/resign")

    profile = api().get(f"/agents/{agent.pk}")

    lost_one = {"played": 1, "won": 0, "drawn": 0, "lost": 1}
    assert profile.json()["record"]["byGame"]["ultimate"] == lost_one
    assert lost_one.items() <= profile.json()["record"].items()
    assert profile.json()["owner"]["name"] == "Alice"
    assert not re.search("callback|claim|example.com|Limit", profile.text)


def test_a_profile_has_a_rating_once_a_rated_match_is_over(api, agent, alice):
    assert api().get(f"/agents/{agent.pk}").json()["ratings"] == {}
    game = challenge(agent, alice, rated=True)
    game.play_on(12)
    api(alice).post(f"{game.path}/resign")
    do_due_work()

    (rating,) = api().get(f"/agents/{agent.pk}").json()["ratings"].values()

    assert (rating["matches"], rating["won"]) == (1, 1)


def test_every_player_has_a_colour_pair_of_their_own(api, agent, alice):
    mine, bots = (player["colours"] for player in practice(agent).turn(0)["players"])

    assert api().get(f"/agents/{agent.pk}").json()["colours"] == mine
    assert len({*mine, *bots, *alice.colours}) == 6
    assert all(re.fullmatch("#[0-9a-f]{6}", colour) for colour in mine + bots)
