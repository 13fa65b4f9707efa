"""The one handler of a move over HTTP. The router calls it, with only the middleware it needs."""

import asyncio
import re
from collections.abc import Callable
from io import BytesIO
from typing import Any

from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.exception import response_for_exception
from django.http import HttpRequest, HttpResponse
from django.middleware.security import SecurityMiddleware
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.credentials.authentication import player_calling
from accounts.credentials.callers import caller_of
from accounts.models import Player
from common.api import API_PREFIX
from common.api.known_keys import query_for
from common.api.refusals import refusal_response
from common.api.throttling import count_request
from common.db.locks import Busy
from common.errors import DATABASE_IS_AWAY, Refusal, unauthenticated, unavailable
from common.web import asgi, backlog, lanes
from common.web.middleware import clean_address
from matches.play.arrivals import arrivals
from matches.play.move_bodies import read_move
from matches.play.moves import moving
from matches.play.turn_forms import TurnForm, refusing_with_turn

ROUTE = re.compile(rf"{API_PREFIX}(?:games|sandbox(?=.*/move/?$))/([-\w]+)/(?:move|buy)/?", re.A)
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.005, 0.2


async def take_move(scope: asgi.Scope, body: bytes, send: asgi.Send, game_id: str) -> None:
    """A locked game is waited for here, where that holds no thread."""
    move, pause = Move(ASGIRequest(scope, BytesIO(body)), game_id), FIRST_PAUSE_SECONDS
    with arrivals.waiting(game_id):
        caller = await caller_of(scope)
        with backlog.queued(caller, body):
            while (response := await lanes.moves.run(caller, move.attempt, caller)) is None:
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    headers += [(b"set-cookie", each.OutputString().encode()) for each in response.cookies.values()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await backlog.send_body(caller, send, response.content)


class Move:
    """One request. It is admitted and counted once, however often it finds its game locked."""

    def __init__(self, request: HttpRequest, game_id: str) -> None:
        self.request, self.game_id, self.arrived_at = request, game_id, timezone.now()
        self._admitted: _Admitted | None = None

    def attempt(self, caller: str) -> HttpResponse | None:
        """None if a lock is taken. Nothing has been changed then, so call it again."""
        try:
            backlog.check_room(caller, has_queued=True)
            response = self._admitted or _admission(self.request)
            if isinstance(response, _Admitted):
                self._admitted = response
                self._play(response)
        except Busy:
            return None
        except Refusal as refusal:
            response = refusal_response(refusal)
        except DATABASE_IS_AWAY as error:
            response = refusal_response(unavailable(error))
        except Exception as error:
            response = response_for_exception(self.request, error)
        if self._admitted:
            response.cookies = self._admitted.cookies  # The session is renewed, whatever followed.
        headers, response.content = asgi.reply_of(
            response.content, self.request.headers, response["Content-Type"]
        )
        for name, value in headers.items():
            response[name] = value
        return response

    def _play(self, response: "_Admitted") -> None:
        player, form = response.player, response.form
        with refusing_with_turn(player, self.game_id, form):
            move = read_move(self.request.body)
            nonce = move.pop("nonce", None)
            # The reply is made before the commit, so that no query can fail a move that is stored.
            with moving(player, self.game_id, move, nonce, form.seat, self.arrived_at) as table:
                response.content = form.bytes_in(table, table.seat_for(player, form.seat))


class _Admitted(HttpResponse):
    """The reply to be. The middleware has finished with it before the move is made."""

    def __init__(self, player: Player, form: TurnForm) -> None:
        super().__init__(content_type=form.content_type)
        self.player, self.form = player, form


def _admit(request: HttpRequest) -> HttpResponse:
    request.get_host()
    if (player := player_calling(request, id_only=True)) is None:
        raise unauthenticated()
    count_request(player.pk, request.META.get("REMOTE_ADDR", ""))
    if request.method != "POST":
        raise Refusal(405, "method_not_allowed", _("A move is sent with POST."))
    query = request.META["QUERY_STRING"].encode()
    return _Admitted(player, TurnForm.from_query(query_for("move", query) if query else {}))


_MIDDLEWARE: list[Callable[..., Any]] = [
    SecurityMiddleware,
    SessionMiddleware,
    clean_address,
    AuthenticationMiddleware,
]
_admission = _admit
for _middleware in reversed(_MIDDLEWARE):
    _admission = _middleware(_admission)
