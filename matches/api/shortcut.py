"""An accepted move from an agent or an app, without Django's middleware and DRF.

It is the same service behind the same authentication. All else, refusals included, is left to the
ordinary view. Trying again there is safe: the nonce lets no move be made twice.
"""

import re
from collections.abc import Mapping

from django.conf import settings
from django.db import Error as DatabaseError

from accounts.identity import player_named_in
from common.api import API_PREFIX
from common.api.json import read_json_object, write_json
from common.api.throttling import count_request
from common.db.ids import ID_PATTERN
from common.errors import Refusal
from common.web import asgi
from matches.play.moves import make_move
from matches.play.turns import turn_for

_MOVE = re.compile(rf"{API_PREFIX}(?:games|sandbox)/({ID_PATTERN})/move/?")


async def took_move(scope: asgi.Scope, body: bytes, send: asgi.Send) -> bool:
    route = _MOVE.fullmatch(scope["path"])
    if not route or scope["method"] != "POST" or scope["query_string"]:
        return False
    if settings.SECURE_SSL_REDIRECT and scope["scheme"] != "https":
        return False
    headers, address = asgi.headers_of(scope), asgi.remote_address(scope)
    reply = await asgi.in_thread(_reply_to, route[1], headers, address, body)
    if reply:
        await asgi.send_reply(send, reply)
    return reply is not None


def _reply_to(
    game_id: str, headers: Mapping[str, str], address: str, body: bytes
) -> asgi.Reply | None:
    try:
        player = player_named_in(headers)
        if player is None:
            return None
        count_request(player.pk, address)
        move = read_json_object(body)
        nonce = move.pop("nonce", None)
        after = make_move(player, game_id, move, nonce)
        turn = turn_for(after, after.seat_for(player))
    except (Refusal, DatabaseError):
        return None
    return asgi.reply_of(write_json(turn), headers)
