"""The demo's agent. It is a real one: a callback on loopback that the courier pushes turns to."""

import json
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from django.conf import settings

from accounts.models import Agent, Player
from accounts.players import free_name, house_bot
from gateway import agents
from gateway.profiles import lasting_options
from matches.models import Game
from matches.setup.entrants import entrant_for
from matches.setup.practice import start_practice
from matches.setup.terms import Proposal

DAILY_LIMIT = 20
BOT_PAUSE_SECONDS = 1.0
_MOST_PUSH_BYTES = 4 * 1024 * 1024


class DemoCallback(BaseHTTPRequestHandler):
    """Plays any free move. Its first try at a game's second action fails, for the log to show."""

    def do_POST(self) -> None:
        with suppress(ValueError, LookupError, TypeError, OSError):
            size = min(abs(int(self.headers["Content-Length"])), _MOST_PUSH_BYTES)
            push = json.loads(self.rfile.read(size))
            moves = [move for move in push.get("validMoves", ()) if not move.get("pay")]
            if moves and push["nonce"] == 2 and push["gameId"] not in _stumbled_in:
                _stumbled_in.add(push["gameId"])
                self._reply(500, {"error": "The demo agent fails once on purpose."})
            else:
                self._reply(200, secrets.choice(moves) if moves else {})

    def _reply(self, status: int, body: dict[str, Any]) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_line: Any) -> None:
        pass


_stumbled_in: set[str] = set()


@contextmanager
def demo_callback() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), DemoCallback) as server:
        threading.Thread(target=server.serve_forever, name="demo-agent", daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def fill_demo_agent(owner: Player, callback_url: str) -> Agent:
    """Safe to run at every start, when the callback has a new port."""
    agent = Agent.objects.filter(player__owner=owner, player__is_demo=True).first()
    if agent is None:
        picks = {key: option.choices[0].key for key, option in lasting_options().items()}
        given = {"acceptChallenges": True, "autoJoin": False, **picks}
        agent = agents.register_agent(free_name("DemoAgent"), given, owner=owner).agent
        Player.objects.filter(pk=agent.pk).update(is_demo=True)
        agents.set_daily_limit(agent, DAILY_LIMIT)
    agent = agents.change_agent(agent.pk, {"callbackUrl": callback_url})
    if not agent.player.seats.filter(game__status=Game.Status.ACTIVE).exists():
        host, bot = entrant_for(agent.player), entrant_for(house_bot("random"))
        proposal = Proposal(settings.GRIDLOCK_DEFAULT_GAME)
        start_practice(host, [bot], proposal, is_demo=True, bot_pause_seconds=BOT_PAUSE_SECONDS)
    return agent
