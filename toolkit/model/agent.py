"""The harness. It asks, and passes on what the model answered; it never chooses a move itself."""

from typing import Any, NamedTuple

from engine.values import Json, Move
from toolkit.commentary import KEYS, commentary_in
from toolkit.model import memos, prompt
from toolkit.model.endpoint import Endpoint
from toolkit.model.reading import read_reply
from toolkit.refereeing import TRIES

_MOST_SEATS_REMEMBERED = 200
# Paying is its owner's to decide, and the nonce is the caller's to add.
_NOT_THE_MODELS = ("pay", "nonce", *KEYS)


class OutOfTries(Exception):
    """Three answers to one turn were refused. The caller sends nothing, and the turn is lost."""


class _Try(NamedTuple):
    number: int
    nonce: int | None
    messages: list[Json]
    reply: str
    had_move: bool


class ModelAgent:
    """Raises MissingExtra or ValueError, with one line, if it lacks the package or a key.

    `settings`, such as `max_tokens` or `temperature`, go in the body of every request.
    """

    def __init__(
        self, name: str, base_url: str | None = None, api_key: str | None = None, **settings: Any
    ) -> None:
        self.endpoint = Endpoint(name, base_url, api_key, **settings)
        self._last_tries: dict[object, _Try] = {}

    async def choose(self, turn: Json) -> Move:
        """One try. If the referee refuses it, ask again with the refusal as the turn's `error`.

        A reply with no move gives only `reasoning` and `usage`, which any referee refuses and
        counts. May raise OutOfTries or EndpointDown.
        """
        seat = turn.get("gameId"), turn["seat"]
        last = self._last_tries.get(seat)
        if last and turn.get("error") and last.nonce == turn.get("nonce"):
            if last.number == TRIES:
                raise OutOfTries(f"{TRIES} answers in a row were refused")
            reason = turn["error"]["message"] if last.had_move else prompt.NO_MOVE
            messages = [*last.messages, *prompt.refusal_messages(last.reply, reason)]
            number = last.number + 1
        else:
            messages, number = prompt.opening_messages(turn), 1
        completion = await self.endpoint.complete(messages)
        move, words = read_reply(completion.text, turn["game"])
        self._remember(seat, _Try(number, turn.get("nonce"), messages, completion.text, bool(move)))

        written = commentary_in(move or {})
        thoughts = read_reply(completion.thinking, turn["game"]).words
        given = memos.without_labelled(written.reasoning or "")
        replies = [each["content"] for each in messages if each["role"] == "assistant"]
        drafts = memos.labelled_in("\n".join([*replies, completion.thinking, completion.text]))
        reasoning = memos.without_quotations(
            "\n\n".join(filter(None, (thoughts, words, given))),
            [turn.get("memo", ""), written.memo or "", *drafts],
        )
        said = commentary_in(
            {"reasoning": reasoning, "memo": written.memo, "usage": completion.usage}
        )
        kept = {key: value for key, value in (move or {}).items() if key not in _NOT_THE_MODELS}
        return kept | said.as_json()

    def _remember(self, seat: object, attempt: _Try) -> None:
        self._last_tries.pop(seat, None)
        self._last_tries[seat] = attempt
        if len(self._last_tries) > _MOST_SEATS_REMEMBERED:
            del self._last_tries[next(iter(self._last_tries))]
