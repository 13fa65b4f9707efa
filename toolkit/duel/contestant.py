"""What the referee asks of an agent, however it is reached."""

from abc import ABC, abstractmethod
from time import process_time

import engine
from engine.values import Json, Move
from toolkit.shapes import Usage

TURNS_SAVED_FOR = 30
LEAST_SECONDS = 0.01


class CannotPlay(Exception):
    """The agent can't be started or reached. The run stops, and the game in hand isn't counted."""


class NoMove(Exception):
    """The agent gave no move, and loses the turn. The message tells its author why."""


class UnreadableReply(engine.IllegalMove):
    """It counts as a refused move, so the agent is asked again. Its tokens count too."""

    def __init__(self, code: str, message: str, usage: Usage | None = None) -> None:
        super().__init__(code, message)
        self.usage = usage


def share_of_bank(turn: Json) -> float | None:
    """Seconds for this action that leave enough for the rest of the game. None with no bank."""
    if "clocks" not in turn:
        return None
    bank = turn["clocks"][turn["seat"]]
    for_turn = min(bank / TURNS_SAVED_FOR + turn["incrementSeconds"] / 2, bank / 2)
    return float(max(for_turn / max(turn["actionsRemaining"], 1), LEAST_SECONDS))


class Contestant(ABC):
    """It plays one game at a time. Each worker process gets a pickled copy, before `get_ready`."""

    kind = "agent"
    is_timed = True
    games_at_once: int | None = None
    """For an agent that runs elsewhere. None is a game for each of this machine's cores."""
    is_excused_when_down = False
    """Whether an outage where it runs raises CannotPlay, and so loses it no turn."""

    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def identity(self) -> str:
        """A logged game stands for a new one only if this is the same."""
        return self.name

    def begin(self, seed: str) -> None:  # noqa: B027
        """Called before each game. The seed is for the contestant's own chances."""

    async def get_ready(self) -> None:  # noqa: B027
        """Called before each turn's clock starts. May raise CannotPlay."""

    @abstractmethod
    async def choose(self, turn: Json) -> Move:
        """The move, which may carry `reasoning`, `memo` and `usage`.

        May raise NoMove, IllegalMove or CannotPlay, and is cancelled when the clock runs out.
        """

    async def hear(self, event: Json) -> None:  # noqa: B027
        """News that needs no answer."""

    async def close(self) -> None:  # noqa: B027
        """Frees whatever `get_ready` took."""


class BotContestant(Contestant):
    """Its seconds are CPU time, so that a busy machine doesn't weaken it."""

    kind = "bot"
    is_timed = False

    def __init__(self, level: str, seconds: float = 1, nodes: int | None = None) -> None:
        super().__init__(level)
        self.seconds = seconds
        self.nodes = nodes

    @property
    def identity(self) -> str:
        if self.name in engine.LEVELS:
            return f"{self.name} on scales {[engine.level_scale(form) for form in engine.forms]}"
        return f"{self.name} at {self.nodes or self.seconds} {'positions' if self.nodes else 's'}"

    def begin(self, seed: str) -> None:
        self.bot = engine.bot(self.name, seed, self.seconds, self.nodes, clock=process_time)

    async def choose(self, turn: Json) -> Move:
        if (share := share_of_bank(turn)) is not None and share < self.seconds:
            return engine.bot(self.name, turn["gameId"], share, self.nodes)(turn)
        return self.bot(turn)
