"""`model:NAME`, and the example that is built on it, in a duel."""

import pytest

from tests.support.models import endpoint, first_listed
from tests.support.server import ROOT

CLASSIC = ("random", "--game", "ultimate", "-o", "variant=classic", "--opening", "0")


@pytest.fixture
def model_duel(duel, monkeypatch):
    def run(*script, name="model:org/m:7b", then=first_listed, more=()):
        with endpoint(*script, then=then) as (url, asked):
            monkeypatch.setenv("OPENAI_BASE_URL", url)
            monkeypatch.setenv("OPENAI_API_KEY", "k")
            monkeypatch.setenv("OPENAI_MODEL", "m")
            return duel(name, *CLASSIC, *more), asked

    return run


def own_actions(done):
    return [action for action in done.replays[0]["actions"] if action["seat"] == 0]


def test_a_model_plays_with_its_memo_reasoning_and_every_trys_tokens(model_duel):
    opening = 'Centre. {"type": "standard", "cell": "e5", "memo": "my plan"}'
    done, asked = model_duel(429, "Hm.", '{"type": "standard", "cell": "Z9"}', opening)

    first = own_actions(done)[0]
    assert (done.status, asked[0]["model"]) == (0, "org/m:7b")
    assert (first["move"], first["reasoning"]) == ({"type": "standard", "cell": 40}, "Centre.")
    assert (first["refusals"], first["usage"]["inputTokens"]) == (2, 300)
    assert 'Your memo: "my plan"' in asked[-1]["messages"][1]["content"]
    assert "my plan" not in str(done.replays)
    assert done.score["usage"]["A"]["outputTokens"] == 7 * (len(asked) - 1)


def test_a_model_that_gives_no_move_loses_its_turns_and_nobody_moves_for_it(model_duel):
    done, asked = model_duel(then="I play the centre.")
    assert not any("move" in action for action in own_actions(done))
    assert (done.score["losses"], done.score["turnsLost"]["A"], len(asked)) == (1, 3, 9)
    assert (done.score["refusals"]["A"], done.score["usage"]["A"]["inputTokens"]) == (9, 900)


def test_an_endpoint_that_stays_down_stops_the_run_and_no_game_counts(model_duel):
    done, _asked = model_duel(first_listed, then=503, more=["--games", "2", "--jobs", "2"])
    assert (done.status, done.score) == (1, {"replays": []})
    assert "gridlock duel: Can't ask org/m:7b at 127.0.0.1:" in done.told
    assert "Traceback" not in done.told


def test_a_missing_key_gets_one_line(duel, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    done = duel("model:m", "random")
    assert done.status
    assert done.told.startswith("gridlock duel: Set OPENAI_API_KEY")
    assert done.told.count("\n") == 1


def test_the_example_agent_plays_in_a_duel(model_duel):
    done, _asked = model_duel("Hm.", name=str(ROOT / "examples" / "python" / "llm_agent.py"))
    assert all("move" in action for action in own_actions(done))
    assert done.score["refusals"]["A"] == 1


def test_a_models_name_may_end_in_settings_for_its_requests(model_duel):
    _done, asked = model_duel(then="No.", name='model:m:7b?max_tokens=48&effort=low&stop=["+"]')
    sent = [asked[0][key] for key in ("model", "max_tokens", "effort", "stop")]
    assert sent == ["m:7b", 48, "low", ["+"]]


@pytest.mark.parametrize("settings", ["max_tokens", "stream=true", "api_key=k", "top_p=NaN"])
def test_a_bad_setting_gets_one_line(model_duel, settings):
    done, asked = model_duel(name=f"model:m?{settings}")
    assert (done.status, done.told.count("\n"), asked) == (2, 1, [])
