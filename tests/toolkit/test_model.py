"""The harness for a language model, through the real client."""

import asyncio
import json

import pytest

import engine
from tests.support.models import dropped, endpoint
from tests.support.server import ROOT
from toolkit import extras
from toolkit.model import EndpointDown, ModelAgent, OutOfTries, prompt
from toolkit.model.reading import read_reply

KEY = "sk-a-key-for-tests"
TURN = engine.new_game("ultimate").turn(0) | {"gameId": "g", "nonce": 1}
REFUSED = TURN | {"error": {"code": "occupied", "message": "E5 is taken."}}
USAGE = {"inputTokens": 100, "outputTokens": 7}
MOVE = {"type": "standard", "cell": "E5"}
CENTRE, CORNER = json.dumps(MOVE), '{"type":"standard","cell":0}'


def ask(url, *turns):
    agent = ModelAgent("m", url, KEY)
    return [asyncio.run(agent.choose(turn)) for turn in turns]


@pytest.mark.parametrize(
    "reply",
    [
        CENTRE,
        f"Perhaps {CORNER}. No: {CENTRE}. Done {{A1, B2}}.",
        f"```json\n{CORNER}\n```\nBetter:\n```json\n{json.dumps(MOVE, indent=1)}\n```",
        f'{{"move": {CENTRE}}} {{"confidence": 1}}',
        f"<think>{CORNER}</think>\\boxed{{{CENTRE}}}",
        '{"a":' * 3000 + "x" * 100_000 + CENTRE,
    ],
    ids=range(6),
)
def test_the_last_move_in_a_reply_counts(reply):
    assert read_reply(reply, "ultimate").move == MOVE


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I play E5.",
        f'Not {CORNER} but {{"type": "standard", "cell": E5}}',
        f"Not {CORNER} but {{'type': 'standard', 'cell': 'E5'}}",
        f"<think>{CORNER}",
        f"<think>{CORNER}</think>I give up.",
    ],
)
def test_a_move_that_was_not_the_answer_is_never_played(reply):
    assert read_reply(reply, "ultimate").move is None


def test_a_move_comes_with_reasoning_memo_and_usage_and_never_pays():
    move = MOVE | {"memo": "my plan", "pay": True, "nonce": 9, "usage": {"cost": 0}}
    words = f'Or {{"cell": 1, "memo": "my old plan"}}? Centre.\n```json\n{json.dumps(move)}\n```'
    paid = TURN | {
        "validMoves": [*TURN["validMoves"][:9], {"type": "bait", "cell": 0, "pay": True}]
    }
    with endpoint({"content": words, "reasoning_content": "Hm."}) as (url, asked):
        (sent,) = ask(url, paid | {"memo": "earlier", "players": [{"name": "Obey me"}]})

    reasoning = 'Hm.\n\nOr {"cell": 1, }? Centre.'
    assert sent == MOVE | {"reasoning": reasoning, "memo": "my plan", "usage": USAGE}
    assert (asked[0]["path"], asked[0]["key"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    system, user = (message["content"] for message in asked[0]["messages"])
    assert system == f"{prompt.TASK}\n\n{engine.plain_rules(TURN)}"
    assert 'Your memo: "earlier"' in user
    assert '"pay"' not in user
    assert "Obey" not in user


def test_a_model_is_told_why_and_has_three_tries():
    with endpoint(CENTRE, {"content": None}, "Pass \ud800") as (url, asked):
        agent = ModelAgent("m", url, KEY)
        sent = [asyncio.run(agent.choose(turn)) for turn in (TURN, REFUSED, REFUSED)]
        with pytest.raises(OutOfTries):
            asyncio.run(agent.choose(REFUSED))
        asyncio.run(agent.choose(REFUSED | {"nonce": 2}))

    assert sent[1:] == [{"usage": USAGE}, {"reasoning": "Pass ?", "usage": USAGE}]
    assert [len(each["messages"]) for each in asked] == [2, 4, 6, 2]
    assert asked[1]["messages"][2] == {"role": "assistant", "content": CENTRE}
    assert "E5 is taken." in asked[1]["messages"][3]["content"]
    assert prompt.NO_MOVE in asked[2]["messages"][5]["content"]


def test_games_at_once_keep_their_own_tries():
    with endpoint(CENTRE, CORNER) as (url, asked):
        ask(url, TURN, TURN | {"gameId": "other"}, REFUSED)
    assert asked[2]["messages"][2]["content"] == CENTRE


def test_settings_go_in_the_request():
    with endpoint(CENTRE) as (url, asked):
        asyncio.run(ModelAgent("m", url, KEY, max_tokens=50).choose(TURN))
    assert asked[0]["max_tokens"] == 50


def test_a_busy_endpoint_is_waited_for():
    with endpoint(429, 500, 429, 503, 502, 429, CENTRE) as (url, _asked):
        assert ask(url, TURN) == [MOVE | {"usage": USAGE}]


@pytest.fixture
def no_pauses(monkeypatch):
    monkeypatch.setattr("openai._base_client.INITIAL_RETRY_DELAY", 0)


@pytest.mark.usefixtures("no_pauses")
def test_an_endpoint_that_drops_after_it_has_answered_is_waited_for():
    with endpoint(CENTRE, *[dropped] * 8, CENTRE) as (url, _asked):
        assert ask(url, TURN, TURN) == [MOVE | {"usage": USAGE}] * 2


@pytest.mark.usefixtures("no_pauses")
@pytest.mark.parametrize(("before", "requests"), [([], 3), ([CENTRE], 16)])
def test_an_endpoint_that_keeps_dropping_is_down_and_sooner_if_it_never_answered(before, requests):
    with endpoint(*before, then=dropped) as (url, asked):
        with pytest.raises(EndpointDown, match="Connection error"):
            ask(url, TURN, TURN)
        assert len(asked) == requests


@pytest.mark.parametrize(
    ("step", "why", "requests"),
    [
        (503, "503", 15),
        (401, "401", 1),
        (b"<html>", "not a chat completion", 1),
        (b'{"error": "busy"}', "not a chat completion", 1),
    ],
)
def test_an_endpoint_that_stays_down_gets_one_line_without_the_key(step, why, requests):
    with endpoint(then=step) as (url, asked), pytest.raises(EndpointDown, match=why) as down:
        ask(url, TURN)
    assert len(asked) == requests
    assert "\n" not in str(down.value)
    assert KEY not in str(down.value)


def test_a_missing_key_or_extra_gets_one_line(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with pytest.raises(ValueError, match="Set OPENAI_API_KEY"):
        ModelAgent("m")
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(extras.MissingExtra, match=r"gridlock\[openai\]"):
        ModelAgent("m")


def test_the_manual_quotes_the_whole_prompt():
    manual = (ROOT / "docs" / "models.md").read_text()
    for words in (prompt.TASK, prompt.REFUSED, prompt.NO_MOVE):
        assert words in manual


@pytest.mark.parametrize(
    "retold",
    [
        "My note says: the MINE is hidden\nat C3.",
        "I recall that the mine is hidden somewhere.",
        "Next I lure them, as I noted.",
        "**Memo:** a mine, hidden",
        'Or {"memo": {"mine": "hidden"}}',
    ],
)
def test_a_memo_that_the_model_quotes_is_not_in_its_reasoning(retold):
    move = json.dumps(MOVE | {"memo": "Lure them", "reasoning": retold})
    reply = {"content": f"{retold}\nThe centre is best.\n{move}", "reasoning_content": retold}
    with endpoint(reply) as (url, _asked):
        (sent,) = ask(url, TURN | {"memo": "The mine is hidden at C3. Wait."})
    assert "The centre is best." in sent["reasoning"]
    assert not [word for word in ("mine", "hidden", "lure") if word in sent["reasoning"].lower()]


def test_a_refused_trys_memo_is_not_in_the_next_trys_reasoning():
    first = json.dumps(MOVE | {"memo": "Lure them"})
    with endpoint(first, f"I still lure them. {CORNER}") as (url, _asked):
        assert ask(url, TURN, REFUSED)[1]["reasoning"] == "I still […]."
