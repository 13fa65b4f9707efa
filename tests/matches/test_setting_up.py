from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.players import house_bot
from matches.models import Challenge, Game
from matches.setup.challenges import record_lapses
from tests.support.api import refusal
from tests.support.games import Match, challenge, practice

ULTIMATE = {"game": "ultimate"}


def test_the_sandbox_seats_the_caller_first_against_the_random_bot(guest, api, settings):
    response = api(guest).post("/sandbox/create", b"")
    turn = response.json()
    assert (response.status_code, turn["seat"]) == (201, 0)
    assert turn["game"] == settings.GRIDLOCK_DEFAULT_GAME
    assert [player["name"] for player in turn["players"]] == [guest.name, "RandomBot"]
    move = {**turn["validMoves"][0], "nonce": turn["nonce"]}
    assert api(guest).post(f"/sandbox/{turn['gameId']}/move", move).status_code == 200


def test_bots_fill_every_other_seat(alice, api):
    body = {**ULTIMATE, "players": 4, "opponent": "casual"}
    turn = api(alice).post("/sandbox/create", body).json()
    assert [player["kind"] for player in turn["players"]] == ["person", "bot", "bot", "bot"]


def test_each_game_has_a_fresh_secret_seed_of_128_bits(alice, api):
    games = [practice(alice), practice(alice)]
    seeds = [game.row.state["seed"] for game in games]
    assert len(set(seeds)) == 2
    assert len(bytes.fromhex(seeds[0])) == 16
    assert seeds[0] not in api(alice).get(f"{games[0].path}/state").text


@pytest.mark.parametrize("route", ["/sandbox/create", "/challenges"])
@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"game": "chess"}, "game"),
        ({"players": 5}, "players"),
        ({"players": True}, "players"),
        ({"players": 3, "options": {"variant": "classic"}}, "variant"),
        ({"options": []}, "options"),
        ({"options": {"walls": [999]}}, "walls"),
        ({"options": {"colour": "red"}}, "colour"),
        ({"options": {"name": "x"}}, "name"),
        ({"options": {"seed": "mine"}}, "seed"),
        ({"options": {"players": 2}}, "players"),
        ({"options": {"paid": True}}, "paid"),
        ({"options": {"gold": [99, 0]}}, "gold"),
        ({"turnSeconds": 0}, "turnSeconds"),
        ({"turnSeconds": 3 * 86400 + 1}, "turnSeconds"),
        ({"bestOf": 0}, "bestOf"),
    ],
    ids=str,
)
def test_bad_terms_are_a_400_that_names_them(alice, api, route, body, named):
    response = api(alice).post(route, {**ULTIMATE, **body})
    assert refusal(response) == (400, "malformed")
    assert named in response.json()["error"]["message"]
    assert not Game.objects.exists()


def test_an_unknown_bot_is_a_400_that_names_the_field_and_the_choices(alice, api):
    response = api(alice).post("/sandbox/create", {"opponent": "genius"})
    assert refusal(response) == (400, "malformed")
    assert response.json()["error"]["message"].startswith("opponent: It is one of: random, casual")


def test_a_challenge_by_name_starts_when_it_is_accepted(alice, bob, api):
    sent = api(alice).post("/challenges", {**ULTIMATE, "opponents": ["BOB"]})
    path = f"/challenges/{sent.json()['challengeId']}"
    assert (sent.status_code, sent.json()["url"]) == (201, f"http://testserver{path}")
    assert [sent.json()[key] for key in ("rated", "paid", "bestOf")] == [False, False, 1]
    assert api(bob).get("/challenges").json()["challenges"] == [sent.json()]
    assert api(bob).get("/me/inbox").json()["challenges"] == [sent.json()]
    assert api(alice).get("/me/inbox").json()["challenges"] == []

    game = Match(api(bob).post(f"{path}/accept").json()["gameId"])

    assert set(game.players) == {alice, bob}
    assert api(bob).post(f"{path}/accept").json()["gameId"] == game.id
    assert api(alice).get(path).json()["gameId"] == game.id
    assert [each["gameId"] for each in api(game.players[0]).get("/me/inbox").json()["games"]] == [
        game.id
    ]
    assert api(game.players[1]).get("/me/inbox").json()["games"] == []


def send(api, sender, **body):
    return (
        f"/challenges/{api(sender).post('/challenges', {**ULTIMATE, **body}).json()['challengeId']}"
    )


def test_only_the_last_acceptance_starts_the_match(alice, bob, guest, api):
    path = send(api, alice, players=4, opponents=[bob.pk, house_bot("casual").pk])
    assert api(guest).post(f"{path}/accept").json()["gameId"] is None
    assert len(Match(api(bob).post(f"{path}/accept").json()["gameId"]).players) == 4


def test_a_link_goes_to_its_first_taker_but_not_to_its_sender(alice, bob, guest, api):
    path = send(api, alice)
    assert refusal(api(alice).post(f"{path}/accept")) == (409, "own_challenge")
    assert api(guest).post(f"{path}/accept").json()["gameId"]
    assert refusal(api(bob).post(f"{path}/accept")) == (409, "challenge_closed")


def test_an_outsider_can_neither_answer_nor_withdraw_a_challenge(alice, bob, charlie, api):
    path = send(api, alice, opponents=[bob.pk])
    assert refusal(api(charlie).post(f"{path}/accept")) == (403, "not_invited")
    assert refusal(api(charlie).post(f"{path}/decline")) == (403, "not_invited")
    assert refusal(api(bob).delete(path)) == (403, "not_your_challenge")


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "lapsed"])
def test_a_closed_challenge_cannot_be_accepted(alice, bob, api, ending):
    path = send(api, alice, opponents=[bob.pk])
    if ending == "declined":
        api(bob).post(f"{path}/decline")
    elif ending == "withdrawn":
        assert api(alice).delete(path).status_code == 204
    else:
        assert Challenge.objects.get().expires_at - timezone.now() > timedelta(hours=23)
        Challenge.objects.update(expires_at=timezone.now())

    assert refusal(api(bob).post(f"{path}/accept")) == (409, "challenge_closed")
    assert api(alice).get("/challenges").json()["challenges"] == []
    record_lapses()
    assert api().get(path).json()["status"] == Challenge.objects.get().status == ending


def test_the_prices_of_a_paid_challenge_show_before_accepting(alice, bob, api):
    shown = api(bob).get(send(api, alice, paid=True)).json()
    assert shown["prices"] == {"utility": 5, "tactical": 10, "spectacle": 20}


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"rated": True, "paid": True}, 400),
        ({"rated": True, "options": {"walls": [0]}}, 400),
        ({"rated": True, "options": {"variant": "classic"}}, 201),
        ({"rated": True, "opponents": ["Guest123456"]}, 403),
        ({"opponents": ["Alice"]}, 400),
        ({"opponents": ["Bob", "bob"]}, 400),
        ({"opponents": ["Bob", "Guest123456"], "players": 2}, 400),
        ({"opponents": ["Nobody"]}, 404),
    ],
    ids=str,
)
def test_who_and_what_a_challenge_may_name(alice, bob, guest, api, body, status):
    assert api(alice).post("/challenges", {**ULTIMATE, **body}).status_code == status


def test_seats_are_drawn_by_lot(alice, bob):
    assert {challenge(alice, bob).players[0] for _ in range(30)} == {alice, bob}


def test_open_games_and_challenges_are_capped(alice, bob, api, rate_limits, monkeypatch):
    monkeypatch.setattr("matches.limits.MOST_OPEN_GAMES", 2)
    monkeypatch.setattr("matches.limits.MOST_OPEN_CHALLENGES", 1)
    first, _second = practice(alice), practice(alice, "self")
    assert refusal(api(alice).post("/sandbox/create")) == (429, "too_many_games")
    api(alice).post(f"{first.path}/resign")
    assert api(alice).post("/sandbox/create").status_code == 201
    send(api, bob)
    assert refusal(api(bob).post("/challenges", ULTIMATE)) == (429, "too_many_challenges")
