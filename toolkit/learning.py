"""What the PettingZoo and Gymnasium environments share: spaces, observations and rewards."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import engine
from engine.values import Move

Observation = dict[str, NDArray[Any]]
RENDER_MODES = ["ansi", "human"]


def check_render_mode(render_mode: str | None) -> None:
    if render_mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode is one of {', '.join(RENDER_MODES)}, or None.")


def action_space_of(game: engine.Game) -> spaces.Discrete[Any]:
    return spaces.Discrete(game.rules.action_count(game.setup.players))


def observation_space_of(game: engine.Game) -> spaces.Space[Any]:
    sample = observation_of(game, 0, {})
    return spaces.Dict(
        observation=spaces.Box(0, 1, sample["observation"].shape, np.float32),
        action_mask=spaces.Box(0, 1, sample["action_mask"].shape, np.int8),
    )


def another_game(first: engine.Game, seed: str, options: Mapping[str, Any]) -> engine.Game:
    """Like the environment's first, but for these options. Bad ones raise ValueError."""
    for name in options.keys() & {"players", "rules_version", "seed"}:
        raise ValueError(f"{name!r} is not among the options that a reset can change.")
    players, merged = first.setup.players, {**first.setup.options, **options}
    return engine.new_game(first.rules.name, players, seed, first.rules_version, **merged)


def menu_of(game: engine.Game, seat: int) -> dict[int, Move]:
    """The seat's unpaid moves, by action."""
    moves = (move for move in game.valid_moves(seat) if not move.get("pay"))
    return {game.rules.encode_action(move, game.setup.players): move for move in moves}


def move_on(menu: Mapping[int, Move], action: int | None) -> Move:
    if action is None or int(action) not in menu:
        raise engine.IllegalMove("malformed", f"The action mask forbids action {action}.")
    return menu[int(action)]


def observation_of(game: engine.Game, seat: int, menu: Mapping[int, Move]) -> Observation:
    mask = np.zeros(game.rules.action_count(game.setup.players), np.int8)
    mask[list(menu)] = 1
    features = game.rules.features(game.view(seat), seat)
    return {"observation": np.array(features, np.float32), "action_mask": mask}


def reward_of(ranks: list[int], seat: int) -> float:
    """From 1 for first place to -1 for last."""
    return sum((rank > ranks[seat]) - (rank < ranks[seat]) for rank in ranks) / (len(ranks) - 1)


def rendered(game: engine.Game, viewer: int | None, render_mode: str | None) -> str | None:
    text = game.rules.text(game.view(viewer), viewer)
    if render_mode != "human":
        return text
    print(text)
    return None
