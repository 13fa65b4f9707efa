"""Each of the engine's games as a PettingZoo AEC environment."""

from random import Random
from typing import Any

import engine
from engine.shapes import SeatTurn
from engine.values import Json, Move
from toolkit.extras import require_extra

require_extra("pettingzoo")

import numpy as np  # noqa: E402
from gymnasium import spaces  # noqa: E402
from numpy.typing import NDArray  # noqa: E402
from pettingzoo import AECEnv  # noqa: E402
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # noqa: E402

Observation = dict[str, NDArray[Any]]
RENDER_MODES = ["ansi", "human"]


def env(game: str, players: int = 2, render_mode: str | None = None, **options: Any) -> Any:
    """`options` are those of `engine.new_game`, and bad ones raise ValueError."""
    return OrderEnforcingWrapper(GridlockEnv(game, players, render_mode, **options))


class GridlockEnv(AECEnv):  # type: ignore[misc]
    """`player_0` has seat 0. The only reward comes at the end: from 1 for first to -1 for last."""

    def __init__(
        self, game: str, players: int = 2, render_mode: str | None = None, **options: Any
    ) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode is one of {', '.join(RENDER_MODES)}, or None.")
        self.game = engine.new_game(game, players, "", **options)
        self.rules = self.game.rules
        self.options = options
        self.render_mode = render_mode
        self.metadata = {
            "name": f"gridlock_{game}_v{self.game.rules_version}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seeds = Random()
        self._menu: dict[int, Move] = {}
        self._action_count = self.rules.action_count(players)
        feature_count = len(self.rules.features(self.game.view(0), 0))
        self.action_spaces = {
            agent: spaces.Discrete(self._action_count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (feature_count,), np.float32),
                action_mask=spaces.Box(0, 1, (self._action_count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        """A seed also decides the games of the unseeded resets that follow it."""
        if seed is not None:
            self._seeds.seed(int(seed))
        players, game_seed = len(self.possible_agents), f"{self._seeds.getrandbits(128):x}"
        self.game = engine.new_game(self.rules.name, players, game_seed, **self.options)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Json] = {agent: {} for agent in self.agents}
        self._await_mover()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(self._action_count, np.int8)
        if agent == self.agent_selection:
            mask[list(self._menu)] = 1
        features = self.rules.features(self.game.view(seat), seat)
        return {"observation": np.array(features, np.float32), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An action that the mask forbids raises engine.IllegalMove, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        self.game.play(self.possible_agents.index(agent), self.move_of(action))
        self._cumulative_rewards[agent] = 0.0
        if result := self.game.result:
            self._finish(result)
        else:
            self._await_mover()
        if self.render_mode == "human":
            self.render()

    def turn(self) -> SeatTurn:
        """The turn object of the agent to act, which is what `engine.bot` and other agents read."""
        return self.game.turn(self.possible_agents.index(self.agent_selection))

    def move_of(self, action: int | None) -> Move:
        if action is None or int(action) not in self._menu:
            raise engine.IllegalMove("malformed", f"The action mask forbids action {action}.")
        return self._menu[int(action)]

    def action_of(self, move: Move) -> int:
        return self.rules.encode_action(move, len(self.possible_agents))

    def render(self) -> str | None:
        """As a spectator sees the board."""
        text = self.rules.text(self.game.view(None), None)
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """Nothing is held."""

    def _await_mover(self) -> None:
        seat = self.game.to_move[0]
        self.agent_selection = self.possible_agents[seat]
        moves = self.game.valid_moves(seat)
        self._menu = {self.action_of(move): move for move in moves if not move.get("pay")}

    def _finish(self, result: engine.Result) -> None:
        self._menu = {}
        for agent, mine in zip(self.possible_agents, result.ranks, strict=True):
            margin = sum((rank > mine) - (rank < mine) for rank in result.ranks)
            self.rewards[agent] = margin / (len(result.ranks) - 1)
            self.terminations[agent] = True
            self.infos[agent] = {"result": result.as_json()}
        self._accumulate_rewards()
