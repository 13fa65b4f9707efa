"""Each game as a Gymnasium environment: one seat is the learner's, and an opponent has the rest."""

from collections.abc import Callable
from typing import Any

import engine
from engine.values import Json, Move, is_int
from toolkit.duel.table import Seat, Table
from toolkit.extras import require_extra

require_extra("gymnasium")

import gymnasium  # noqa: E402
from numpy.typing import NDArray  # noqa: E402

from toolkit import learning  # noqa: E402
from toolkit.learning import Observation  # noqa: E402

BOT_POSITIONS = 2000
"""A bot that counted seconds would not play a seed the same way twice."""
_TURN_SECONDS = 60


class GridlockGym(gymnasium.Env[Observation, Any]):
    """`options` are those of `engine.new_game`, and bad ones raise ValueError."""

    metadata = {"render_modes": learning.RENDER_MODES, "render_fps": 2}

    def __init__(
        self,
        game: str = "tactics",
        opponent: str | Callable[[Json], Move] = "casual",
        players: int = 2,
        seat: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        learning.check_render_mode(render_mode)
        if not callable(opponent):
            engine.bot(opponent)
        self.game = self._first = engine.new_game(game, players, "", **options)
        self.opponent = opponent
        self.render_mode = render_mode
        self.action_space = learning.action_space_of(self.game)
        self.observation_space = learning.observation_space_of(self.game)
        self._usual_seat = self._checked(seat)

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[Observation, Json]:
        """`options` may hold `seat` and the game's own, for this game alone."""
        super().reset(seed=seed)
        options, players = dict(options or {}), self._first.setup.players
        seat = self._checked(options.pop("seat", self._usual_seat))
        self.game = learning.another_game(self._first, self.np_random.bytes(16).hex(), options)
        self.seat = int(self.np_random.integers(players)) if seat is None else seat
        seats = [Seat(number, f"player_{number}", "agent") for number in range(players)]
        self._table = Table(self.game, seats, _TURN_SECONDS)
        self._choose = (
            self.opponent
            if callable(self.opponent)
            else engine.bot(self.opponent, self.np_random.bytes(8).hex(), nodes=BOT_POSITIONS)
        )
        return self._await_learner()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Json]:
        """An action that the mask forbids loses the turn, and three such turns lose the game."""
        if not self.game.to_move:
            raise gymnasium.error.ResetNeeded("The game is over. Call reset().")
        seat, move = self._table.seats[self.seat], self._menu.get(int(action))
        if move is None:
            self._table.time_out(seat)
        else:
            self._table.play(seat, move)
        observation, info = self._await_learner()
        info["illegal"] = move is None
        if self.game.to_move:
            return observation, 0.0, False, False, info
        info["result"] = result = self._table.replay()["result"]
        return observation, learning.reward_of(result["ranks"], self.seat), True, False, info

    def action_masks(self) -> NDArray[Any]:
        """Under the name that sb3-contrib's MaskablePPO asks for."""
        return learning.observation_of(self.game, self.seat, self._menu)["action_mask"].astype(bool)

    def turn(self) -> Json:
        """The learner's turn object, which is what `engine.bot` and other agents read."""
        return self._table.turn_for(self._table.seats[self.seat])

    def move_of(self, action: int) -> Move:
        return learning.move_on(self._menu, action)

    def action_of(self, move: Move) -> int:
        return self.game.rules.encode_action(move, self.game.setup.players)

    def render(self) -> Any:
        """As the learner sees the board."""
        return learning.rendered(self.game, self.seat, self.render_mode)

    def _checked(self, seat: Any) -> int | None:
        players = self._first.setup.players
        if seat is not None and not (is_int(seat) and 0 <= seat < players):
            raise ValueError(f"seat is a whole number from 0 to {players - 1}, or None for any.")
        return None if seat is None else int(seat)

    def _await_learner(self) -> tuple[Observation, Json]:
        while self.game.to_move and self.seat not in self.game.to_move:
            mover = self._table.seats[self.game.to_move[0]]
            self._table.play(mover, self._choose(self._table.turn_for(mover)))
        self._menu = learning.menu_of(self.game, self.seat)
        if self.render_mode == "human":
            self.render()
        observation = learning.observation_of(self.game, self.seat, self._menu)
        return observation, {"seat": self.seat, "action_mask": observation["action_mask"].copy()}


gymnasium.register("Gridlock-v0", entry_point="toolkit.gym:GridlockGym")
