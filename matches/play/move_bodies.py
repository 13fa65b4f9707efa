"""Reading a move, so that nothing in its reasoning, memo or usage can get it refused."""

import json
from collections.abc import Mapping
from typing import Any

from common.api.json import read_json_object
from common.errors import Refusal, too_large
from toolkit.commentary import KEYS, without_commentary
from toolkit.decoding import text_of
from toolkit.replies import MOST_REPLY_BYTES

MOST_MOVE_BYTES = MOST_REPLY_BYTES


def read_move(body: bytes) -> dict[str, Any]:
    """The API's reader refuses a long body, half an emoji and NaN, which commentary may hold."""
    if len(body) > MOST_MOVE_BYTES:
        raise too_large(MOST_MOVE_BYTES)
    try:
        return read_json_object(body)
    except Refusal as refusal:
        try:
            sent = json.loads(text_of(body))
        except (ValueError, RecursionError):
            raise refusal from None
        if not isinstance(sent, dict) or sent.keys().isdisjoint(KEYS):
            raise
    return checked_move(sent)


def checked_move(sent: Mapping[str, Any]) -> dict[str, Any]:
    """The move itself is held to all that the API's reader asks. Its commentary is left as sent."""
    move = read_json_object(json.dumps(without_commentary(sent)).encode())
    return move | {key: sent[key] for key in KEYS if key in sent}
