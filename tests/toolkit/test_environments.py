import importlib
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import engine
from toolkit.environments import env

# PettingZoo's own games with action masks draw the same advice.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")


@pytest.mark.parametrize(
    ("game", "players", "cycles"),
    [
        (name, players, 1000 if players == 2 else 2)
        for name, rules in engine.games.items()
        for players in rules.player_counts
    ],
)
def test_pettingzoos_api_test_passes(game, players, cycles, capsys):
    api_test(env(game, players), num_cycles=cycles)
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize("game", engine.games)
def test_a_seed_decides_the_game(game):
    seed_test(lambda: env(game), num_cycles=20)
    table = env(game)
    seeds = []
    for seed in (1, None, 1, None):
        table.reset(seed=seed)
        seeds.append(table.unwrapped.game.setup.seed)
    assert seeds[0] == seeds[2] != seeds[1] == seeds[3]


@pytest.mark.parametrize("game", engine.games)
def test_a_bot_plays_through_it_and_the_rewards_follow_the_ranks(game):
    table, bot, rewards, seen = env(game, render_mode="ansi"), engine.bot("random"), {}, []
    table.reset(seed=3)
    for agent in table.agent_iter():
        observed, rewards[agent], over, _, _ = table.last()
        if over:
            table.step(None)
            continue
        turn = table.unwrapped.turn()
        assert observed["action_mask"].sum() == len(turn["validMoves"])
        seen.append(observed["observation"].tobytes())
        table.step(table.unwrapped.action_of(bot(turn)))
    first, second = table.unwrapped.game.result.ranks
    assert rewards == {"player_0": second - first, "player_1": first - second}
    assert len(set(seen)) == len(seen)
    assert table.render().strip()


def test_an_observation_keeps_what_the_view_hides():
    observed = []
    for basket in ([], ["mine", "mine"]):
        table = env("tactics")
        table.reset(seed=1)
        table.step(table.unwrapped.action_of({"buy": basket}))
        observed.append([table.observe(agent)["observation"] for agent in table.agents])
    assert not np.array_equal(observed[0][0], observed[1][0])
    assert np.array_equal(observed[0][1], observed[1][1])


def test_a_masked_action_is_refused_and_changes_nothing():
    table = env("laundry")
    table.reset(seed=1)
    before = table.unwrapped.game.dump()
    with pytest.raises(engine.IllegalMove, match="mask"):
        table.step(int(table.last()[0]["action_mask"].argmin()))
    assert table.unwrapped.game.dump() == before


def test_without_the_extra_one_line_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "toolkit.environments")
    with pytest.raises(ImportError, match=r"pip install 'gridlock\[pettingzoo\]'"):
        importlib.import_module("toolkit.environments")


@pytest.mark.parametrize(("version", "name", "size"), [(None, "v2", 39), (1, "v1", 23)])
def test_an_environment_plays_the_latest_rules_unless_a_version_is_named(version, name, size):
    table = env("laundry", rules_version=version)
    table.reset(seed=1)
    assert table.metadata["name"] == f"gridlock_laundry_{name}"
    assert table.last()[0]["observation"].shape == (size,)
    assert ("barred" in table.unwrapped.turn()["board"]) == (version is None)


def test_a_resets_options_hold_for_that_game_alone():
    table = env("tactics", map="fortress", commanders=["economist", None])
    table.reset(seed=1, options={"map": "rift"})
    board = table.unwrapped.turn()["board"]
    assert (board["map"], board["commanders"]) == ("rift", ["economist", None])
    table.reset()
    assert table.unwrapped.turn()["board"]["map"] == "fortress"
    for wrong in ("mpa", "players", "rules_version"):
        with pytest.raises(ValueError, match=wrong):
            table.reset(options={wrong: 1})
