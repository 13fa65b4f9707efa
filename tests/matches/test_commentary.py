"""A move's reasoning, memo and usage, and what the referee counts beside them."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

import engine
from gateway.agents import change_agent
from gateway.models import Verdict
from matches.models import Remark, Seat, Split
from matches.play.moves import make_move, resign
from portal.account.deletion import delete_account
from tests.support.api import Api, refusal
from tests.support.cast import register
from tests.support.games import CLASSIC, standard
from tests.support.pushes import UNCALLED, answer, next_parcel
from tests.support.rated import give_up, seated

USAGE = {"inputTokens": 10, "outputTokens": 2, "cost": 0.5}


@pytest.fixture
def agent(alice):
    return register("Thinker", alice, version="v1")


@pytest.fixture
def game(agent, bob):
    return classic(agent, bob)


def classic(agent, opponent):
    game = seated(agent, opponent, options=CLASSIC, rated=False)
    game.key = agent.api_key
    return game


def send(game, move=None, **added):
    turn = game.turn(0)
    body = {**(move or turn["validMoves"][0]), "nonce": turn["nonce"], **added}
    return Api(key=game.key).post(f"{game.path}/move", body)


def say(game, **added):
    """The first seat moves, and the second answers."""
    turn = game.turn(0)
    make_move(game.players[0], game.id, turn["validMoves"][0] | added, turn["nonce"])
    game.play(1)


def replay(game):
    resign(game.players[1], game.id)
    return Api().get(f"{game.path}/replay").json()


def reasoning(game, reader=None, **query):
    actions = Api(reader).get(f"{game.path}/reasoning", **query).json()["actions"]
    return [action["reasoning"] for action in actions]


def test_a_replay_has_all_but_the_memo(game, agent):
    Seat.objects.update(awaited_since=F("awaited_since") - timedelta(seconds=40))
    refused = send(game, standard(99), usage=USAGE, memo="lost", reasoning="no")
    assert refusal(refused) == (400, "malformed")
    assert "memo" not in game.turn(0)
    assert send(game, usage=USAGE, memo="plan", reasoning="A corner.").json()["memo"] == "plan"
    game.play(1)
    send(game)
    saved = replay(game)
    first, _answer, second, _resignation = saved["actions"]
    assert first.pop("seconds") >= 40
    assert first == {
        "seat": 0,
        "move": standard(0),
        "reasoning": "A corner.",
        "usage": {"inputTokens": 20, "outputTokens": 4, "cost": 1},
        "refusals": 1,
    }
    assert set(second) == {"seat", "move", "seconds"}
    assert "plan" not in json.dumps(saved)
    assert engine.replay(saved).result.ranks[0] == 1


def test_a_timeout_has_its_refusals_and_its_time(game):
    say(game)
    send(game, standard(0))
    send(game, nonce=1)
    game.time_out()
    lost = replay(game)["actions"][2]
    assert lost == {"seat": 0, "timeout": True, "refusals": 1, "seconds": 60}


def test_a_memo_stays_until_it_is_replaced_or_wiped(game):
    memos = []
    for added in ({"memo": "a"}, {}, {"memo": 7}, {"memo": "b"}, {"memo": ""}):
        say(game, **added)
        memos.append(game.turn(0).get("memo"))
    assert memos == ["a", "a", "a", "b", None]


@pytest.mark.parametrize("is_pushed", [False, True])
@pytest.mark.parametrize(
    ("added", "kept"),
    [
        ({"reasoning": "😀" * 9000, "memo": "😀" * 3000}, {"reasoning": "😀" * 8000}),
        ({"reasoning": "half \ud83d\0"}, {"reasoning": "half "}),
        ({"usage": {"cost": float("nan"), "inputTokens": 3}}, {"usage": {"inputTokens": 3}}),
        ({"reasoning": json.loads("[" * 30 + "]" * 30), "usage": "much", "memo": None}, {}),
    ],
    ids=["long", "broken", "nan", "ill-typed"],
)
def test_they_never_refuse_a_move(agent, bob, added, kept, is_pushed):
    if is_pushed:
        agent.agent = change_agent(agent.pk, {"callbackUrl": UNCALLED})
        answer(next_parcel())
    game = classic(agent, bob)
    if is_pushed:
        assert answer(next_parcel(), standard(0) | added).verdict == Verdict.PLAYED
    else:
        assert send(game, **added).status_code == 200
    assert len(game.turn(0).get("memo", "")) == (2000 if added.get("memo") else 0)
    action = replay(game)["actions"][0]
    assert {key: action[key] for key in ("reasoning", "usage") if key in action} == kept


def test_a_webhooks_refusals_count_and_its_memo_comes_back(agent, bob):
    agent.agent = change_agent(agent.pk, {"callbackUrl": UNCALLED})
    answer(next_parcel())
    game = classic(agent, bob)
    answer(next_parcel(), b'```{"cell": 1}``` or ```{"cell": 2}```')
    answer(next_parcel(), standard(0) | {"memo": "plan"})
    game.play(1)
    assert json.loads(next_parcel().body)["memo"] == "plan"
    assert replay(game)["actions"][0]["refusals"] == 1


def test_a_preview_passes_over_them(game, agent):
    assert Api(agent).post(f"{game.path}/preview", standard(0) | {"memo": "x"}).status_code == 200
    assert "memo" not in game.turn(0)


def test_who_reads_reasoning_before_the_end(game, agent, alice, bob):
    say(game, reasoning="private")
    assert [reasoning(game, each) for each in (agent, alice)] == [["private"]] * 2
    assert reasoning(game) == reasoning(game, bob) == []
    change_agent(agent.pk, {"reasonLive": True})
    say(game, reasoning="live")
    assert (reasoning(game), reasoning(game, bob)) == (["live"], [])
    change_agent(agent.pk, {"reasonLive": False})
    assert reasoning(game) == []
    resign(bob, game.id)
    assert reasoning(game) == reasoning(game, bob) == ["private", "live"]
    assert reasoning(game, after=1) == ["live"]


def test_an_owner_who_plays_their_agent_is_an_opponent(agent, alice):
    game = seated(agent, alice, options=CLASSIC, rated=False)
    say(game, reasoning="private")
    assert reasoning(game, alice) == []


def test_reasoning_weighs_on_no_turn_or_state_and_costs_one_insert(game):
    def statements(**added):
        turn, player = game.turn(0), game.players[0]
        with CaptureQueriesContext(connection) as queries:
            make_move(player, game.id, turn["validMoves"][0] | added, turn["nonce"])
        game.play(1)
        return len(queries)

    plain = statements()
    assert statements(memo="plan") == plain
    assert statements(reasoning="Hmm.") == plain + (connection.vendor != "postgresql")
    assert "Hmm." not in str([game.row.state, game.turn(0), list(Seat.objects.values())])


def test_an_export_has_them_and_deletion_erases_them(game, agent, alice, bob):
    say(game, reasoning="my-words", memo="my-plan", usage=USAGE)
    give_up(game, bob)
    (exported,) = json.loads(Api(agent).get("/me/export").getvalue())["commentary"]
    assert exported == {
        "gameId": game.id,
        "seat": 0,
        "memo": "my-plan",
        "actions": [{"actionCount": 1, "reasoning": "my-words", "usage": USAGE}],
    }
    assert b"my-plan" not in Api(bob).get("/me/export").getvalue()
    say(seated(agent, bob, options=CLASSIC, rated=False), reasoning="more", memo="more")
    delete_account(alice)
    assert not Remark.objects.exists()
    assert set(Seat.objects.values_list("memo", "version")) == {("", "")}
    assert not Split.objects.filter(by="version").exists()
    assert engine.replay(Api().get(f"{game.path}/replay").json()).result
