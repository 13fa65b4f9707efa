"""A language model as a contestant, named `model:NAME`."""

from typing import Any

from engine.values import Json, Move
from toolkit.commentary import without_commentary
from toolkit.duel.contestant import CannotPlay, Contestant, UnreadableReply
from toolkit.model import EndpointDown, ModelAgent
from toolkit.model.prompt import NO_MOVE

PREFIX = "model:"


class ModelContestant(Contestant):
    # The time that an endpoint takes, or makes us wait, is not the model's to lose a turn by.
    is_timed = False

    def __init__(self, name: str, **endpoint: Any) -> None:
        """`endpoint` is as for `ModelAgent`."""
        super().__init__(name)
        self.agent = ModelAgent(name.removeprefix(PREFIX), **endpoint)

    async def check_answers(self) -> None:
        """One short request, which shows a wrong key or name before a game is at stake."""
        try:
            await self.agent.endpoint.complete([{"role": "user", "content": "Reply with OK."}])
        except EndpointDown as outage:
            raise CannotPlay(str(outage)) from None

    async def choose(self, turn: Json) -> Move:
        try:
            move = await self.agent.choose(turn)
        except EndpointDown as outage:
            raise CannotPlay(str(outage)) from None
        if not without_commentary(move):
            raise UnreadableReply("no_move", NO_MOVE, move.get("usage"))
        return move
