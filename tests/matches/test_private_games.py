import pytest

from matches.models import Challenge, Game
from tests.support.api import Api, refusal
from tests.support.cast import register
from tests.support.games import do_due_work

PRIVATE = {"game": "ultimate", "visibility": "private"}


def statuses(path, *players):
    return [Api(player).get(path).status_code for player in players]


def test_a_private_practice_game_is_its_agents_and_their_owners(alice, bob):
    agent = register("Shy", alice)
    game = Api(agent).post("/sandbox/create", PRIVATE).json()["gameId"]
    assert statuses(f"/games/{game}/state", agent, alice, bob, None) == [200, 200, 404, 404]
    assert [each["visibility"] for each in Api(alice).get("/games").json()["games"]] == ["private"]
    assert Api(bob).get("/games").json()["games"] == []


def test_an_invitation_works_until_it_is_taken_and_a_rematch_stays_private(alice, bob, charlie):
    path = f"/challenges/{Api(alice).post('/challenges', PRIVATE).json()['challengeId']}"
    assert statuses(path, bob, None) == [200, 200]
    game = Api(bob).post(f"{path}/accept").json()["gameId"]
    assert statuses(path, alice, bob, charlie, None) == [200, 200, 404, 404]
    Api(bob).post(f"/games/{game}/resign")
    do_due_work()
    Api(bob).post(f"/games/{game}/rematch")
    rematch = Api(alice).post(f"/games/{game}/rematch").json()
    assert rematch["visibility"] == "private"
    assert statuses(f"/games/{rematch['gameId']}/state", bob, charlie) == [200, 404]


def test_a_private_challenge_by_name_is_unknown_to_others(alice, bob, charlie):
    sent = Api(alice).post("/challenges", PRIVATE | {"opponents": [bob.pk]}).json()
    path, outsider = f"/challenges/{sent['challengeId']}", Api(charlie)
    replies = [outsider.get(path), outsider.delete(path)]
    replies += [outsider.post(f"{path}/{answer}") for answer in ("accept", "decline")]
    assert {reply.content for reply in replies} == {outsider.get("/challenges/none").content}


@pytest.mark.parametrize("terms", [{"rated": True}, {"visibility": "secret"}])
def test_impossible_terms_are_refused(alice, terms):
    reply = Api(alice).post("/challenges", PRIVATE | terms)
    assert refusal(reply)[0] == 400
    assert reply.json()["error"]["message"].startswith("visibility: ")


def test_the_setup_page_makes_private_games_and_challenges(client, alice):
    client.force_login(alice)
    sent = {"game": "ultimate", "private": "on"}
    client.post("/play", sent)
    assert Game.objects.get().series.is_private
    assert b"never rated" in client.post("/play", sent | {"mode": "friend", "rated": "on"}).content
    client.post("/play", sent | {"mode": "friend"})
    assert Challenge.objects.get().is_private
