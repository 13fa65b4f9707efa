"""Each of the engine's games as a PettingZoo AEC environment."""

from random import Random
from typing import Any

import engine
from engine.shapes import SeatTurn
from engine.values import Json, Move
from toolkit.extras import require_extra

require_extra("pettingzoo")

from gymnasium import spaces  # noqa: E402
from pettingzoo import AECEnv  # noqa: E402
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # noqa: E402

from toolkit import learning  # noqa: E402


def env(game: str, players: int = 2, render_mode: str | None = None, **options: Any) -> Any:
    """`options` are those of `engine.new_game`, and bad ones raise ValueError."""
    return OrderEnforcingWrapper(GridlockEnv(game, players, render_mode, **options))


class GridlockEnv(AECEnv):  # type: ignore[misc]
    """`player_0` has seat 0. The only reward comes at the end: from 1 for first to -1 for last."""

    def __init__(
        self, game: str, players: int = 2, render_mode: str | None = None, **options: Any
    ) -> None:
        super().__init__()
        learning.check_render_mode(render_mode)
        self.game = self._first = engine.new_game(game, players, "", **options)
        self.rules = self.game.rules
        self.render_mode = render_mode
        self.metadata = {
            "name": f"gridlock_{game}_v{self.game.rules_version}",
            "render_modes": learning.RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seeds = Random()
        self._menu: dict[int, Move] = {}
        self.action_spaces = {
            agent: learning.action_space_of(self.game) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: learning.observation_space_of(self.game) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        """A seed also decides the unseeded resets that follow. `options` are for one game."""
        if seed is not None:
            self._seeds.seed(int(seed))
        # PettingZoo's api_test passes an option of that name, to see that options are taken.
        options = {name: value for name, value in (options or {}).items() if name != "options"}
        self.game = learning.another_game(self._first, f"{self._seeds.getrandbits(128):x}", options)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Json] = {agent: {} for agent in self.agents}
        self._await_mover()

    def observe(self, agent: str) -> learning.Observation:
        menu = self._menu if agent == self.agent_selection else {}
        return learning.observation_of(self.game, self.possible_agents.index(agent), menu)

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
        return learning.move_on(self._menu, action)

    def action_of(self, move: Move) -> int:
        return self.rules.encode_action(move, len(self.possible_agents))

    def render(self) -> str | None:
        """As a spectator sees the board."""
        return learning.rendered(self.game, None, self.render_mode)

    def close(self) -> None:
        """Nothing is held."""

    def _await_mover(self) -> None:
        seat = self.game.to_move[0]
        self.agent_selection = self.possible_agents[seat]
        self._menu = learning.menu_of(self.game, seat)

    def _finish(self, result: engine.Result) -> None:
        self._menu = {}
        for seat, agent in enumerate(self.possible_agents):
            self.rewards[agent] = learning.reward_of(result.ranks, seat)
            self.terminations[agent] = True
            self.infos[agent] = {"result": result.as_json()}
        self._accumulate_rewards()
