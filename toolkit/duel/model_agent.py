"""A language model as a contestant, named `model:NAME` or `model:NAME?temperature=0`."""

import json
from typing import Any
from urllib.parse import unquote

from engine.values import Json, Move
from toolkit.arguments import json_or_text
from toolkit.commentary import without_commentary
from toolkit.duel.contestant import CannotPlay, Contestant, UnreadableReply
from toolkit.model import EndpointDown, ModelAgent
from toolkit.model.prompt import NO_MOVE

PREFIX = "model:"
_NOT_SETTINGS = {"self", "name", "model", "messages", "stream", "base_url", "api_key"}


class ModelContestant(Contestant):
    # The time that an endpoint takes, or makes us wait, is not the model's to lose a turn by.
    is_timed = False

    def __init__(self, name: str, **endpoint: Any) -> None:
        """`endpoint` is as for `ModelAgent`."""
        super().__init__(name)
        model, _, settings = name.removeprefix(PREFIX).partition("?")
        self.agent = ModelAgent(model, **_settings_in(settings) | endpoint)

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


def _settings_in(query: str) -> dict[str, Any]:
    settings = {}
    for pair in filter(None, query.split("&")):
        key, _, value = map(unquote, pair.partition("="))
        if not (key and value):
            raise ValueError("Write a model's settings as in model:NAME?max_tokens=2000&top_p=0.9")
        if key in _NOT_SETTINGS:
            raise ValueError(f"{key!r} can't be set after a model's name.")
        settings[key] = json_or_text(value)
    try:
        json.dumps(settings, allow_nan=False)
    except ValueError:
        raise ValueError("A model's settings hold a number that JSON can't carry.") from None
    return settings
