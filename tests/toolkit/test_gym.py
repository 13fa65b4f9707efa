import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import engine


def make(**arguments):
    return gymnasium.make("toolkit.gym:Gridlock-v0", **{"opponent": "random"} | arguments)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "arguments",
    [{"game": game, "opponent": "casual"} for game in engine.games]
    + [{"game": "ultimate", "players": 3}, {"game": "laundry", "rules_version": 1}],
    ids=str,
)
def test_gymnasiums_checker_passes(arguments):
    check_env(make(**arguments).unwrapped)


@pytest.mark.parametrize("game", engine.games)
def test_a_masked_learner_plays_to_a_reward_that_follows_the_ranks(game):
    env, over = make(game=game, seat=1), False
    observed, info = env.reset(seed=1)
    env.action_space.seed(1)
    while not over:
        assert observed["action_mask"].sum() == len(env.unwrapped.turn()["validMoves"])
        assert (env.unwrapped.action_masks() == observed["action_mask"]).all()
        observed, reward, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        assert not info["illegal"]
        assert over or reward == 0
    opponent, learner = env.unwrapped.game.result.ranks
    assert reward == opponent - learner


def test_three_turns_of_forbidden_actions_forfeit_the_game():
    env = make(game="laundry")
    _, info = env.reset(seed=1)
    for turn in range(3):
        _, reward, over, _, info = env.step(info["action_mask"].argmin())
        assert (info["illegal"], over) == (True, turn == 2)
    assert (reward, info["result"]["reason"]) == (-1, "forfeit")


def test_a_reset_takes_a_seat_and_options_for_one_game_and_an_opponent_may_be_a_function():
    asked = []
    env = make(map="fortress", opponent=lambda turn: asked.append(turn) or turn["validMoves"][0])
    assert env.reset(seed=1, options={"seat": 1, "map": "rift"})[1]["seat"] == 1
    env.step(env.unwrapped.action_of({"buy": []}))
    assert {(turn["seat"], turn["board"]["map"]) for turn in asked} == {(0, "rift")}
    assert {env.reset()[1]["seat"] for _ in range(12)} == {0, 1}
    assert env.unwrapped.turn()["board"]["map"] == "fortress"


@pytest.mark.parametrize("wrong", [{"opponent": "x"}, {"seat": 2}, {"game": "x"}, {"map": "x"}])
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(ValueError, match=r"Unknown bot|seat is|Unknown game|Option 'map'"):
        make(**wrong)
