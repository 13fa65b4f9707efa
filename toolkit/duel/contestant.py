"""What the referee asks of an agent, however it is reached."""

from abc import ABC, abstractmethod

import engine
from engine.values import Json, Move


class CannotPlay(Exception):
    """The agent can't even be started, so the duel stops."""


class NoMove(Exception):
    """The agent gave no move, and loses the turn. The message tells its author why."""


class Contestant(ABC):
    kind = "agent"
    is_timed = True

    def __init__(self, name: str) -> None:
        self.name = name

    @abstractmethod
    async def get_ready(self) -> None:
        """Called before each turn's clock starts. May raise CannotPlay."""

    @abstractmethod
    async def choose(self, turn: Json) -> Move:
        """May raise NoMove or IllegalMove, and is cancelled when the clock runs out."""

    async def hear(self, event: Json) -> None:  # noqa: B027
        """News that needs no answer."""

    async def close(self) -> None:  # noqa: B027
        """Frees whatever `get_ready` took."""


class BotContestant(Contestant):
    kind = "bot"
    is_timed = False

    def __init__(self, level: str, seed: str, seconds: float) -> None:
        super().__init__(level)
        self.seed = seed
        self.seconds = seconds
        self.games_played = 0

    async def get_ready(self) -> None:
        self.bot = engine.bot(self.name, f"{self.seed}:{self.games_played}", self.seconds)

    async def choose(self, turn: Json) -> Move:
        return self.bot(turn)

    async def hear(self, event: Json) -> None:
        self.games_played += 1
