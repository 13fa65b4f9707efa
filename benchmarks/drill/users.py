"""Who is using the site during the drill. Each retries as a real one would, on any web process."""

import asyncio
import random
import secrets
import time
from datetime import timedelta
from typing import Any

import aiohttp
from aiohttp import web
from django.conf import settings
from django.utils import timezone

from accounts.credentials.keys import hash_of, new_key
from accounts.models import Agent, Player
from benchmarks.stack import AS_PROXY
from benchmarks.tables import Json
from matches.models import Series
from toolkit.signing import new_secret
from tournaments.changes import changing, wake
from tournaments.entering.imports import enter_free_of_charge
from tournaments.models import Pairing, Tournament
from tournaments.planning.plans import create_tournament
from tournaments.running.controls import start_round_now
from wallet.ledger.wallets import wallet_of

AGENTS = 8
"""In each of the two events."""
TURN_SECONDS = 8
BANK_SECONDS, INCREMENT_SECONDS = 120, 1
"""The arena has banks, and the Swiss a limit for each turn."""
PACK, PACK_CREDITS = "credits_100", 100


class Users:
    def __init__(self, web_ports: list[int | None], callback_port: int) -> None:
        """Half of the agents poll, and half are pushed to."""
        self.web_ports = web_ports
        self.thinking_seconds = 0.3
        self.is_buying = True
        self.acknowledged_moves: list[tuple[str, int, Json]] = []
        self.acknowledged_purchases = 0
        self.pushes_answered = 0
        self.buyer = Player.objects.create_user("Buyer")
        self.buyer_id = str(wallet_of(self.buyer).app_user_id)
        keys = [new_key() for _agent in range(2 * AGENTS)]
        self.polling_keys = keys[::2]
        callback = f"http://127.0.0.1:{callback_port}/"
        self.agents = [_agent(key, "" if key in self.polling_keys else callback) for key in keys]

    def start_events(self) -> None:
        _start_event(self.agents[:AGENTS], format="swiss", rounds_wanted=3, break_seconds=1)
        banks = {"bank_seconds": BANK_SECONDS, "increment_seconds": INCREMENT_SECONDS}
        self.arena = _start_event(self.agents[AGENTS:], format="arena", minutes=60, **banks)

    def arena_has_paired_again(self) -> bool:
        return Pairing.objects.filter(round__tournament=self.arena).count() > AGENTS

    def call_time(self) -> None:
        """How long the faults take depends on the machine, so the arena's end is set after them."""
        with changing(self.arena.pk) as arena:
            arena.ends_at = timezone.now() + timedelta(seconds=2)
            wake(arena)

    def play_is_over(self) -> bool:
        unended = Tournament.objects.exclude(status__in=Tournament.OVER)
        return not unended.exists() and not Series.objects.filter(finished_at=None).exists()

    async def poll_and_play(self, client: aiohttp.ClientSession, key: str) -> None:
        bearer = f"Bearer {key}"
        cursor = ""
        while True:
            path = f"/api/v1/agents/me/turns?wait=2&after={cursor}"
            _status, news = await self._send(client, "GET", path, bearer)
            cursor = news["cursor"]
            for turn in news["turns"]:
                move, path = await self._choose(turn), f"/api/v1/games/{turn['gameId']}/move"
                body = {**move, "nonce": turn["nonce"]}
                status, _after = await self._send(client, "POST", path, bearer, body)
                if status == 200:
                    self.acknowledged_moves.append((turn["gameId"], turn["actionCount"] + 1, move))

    async def answer_push(self, request: web.Request) -> web.Response:
        turn = await request.json()
        if "validMoves" not in turn:
            return web.json_response({})
        self.pushes_answered += 1
        return web.json_response(await self._choose(turn))

    async def buy(self, client: aiohttp.ClientSession) -> None:
        """As RevenueCat, which sends an event again until it gets a 200."""
        while self.is_buying:
            now_ms = int(time.time() * 1000)
            event = {
                "id": secrets.token_hex(8),
                "type": "NON_RENEWING_PURCHASE",
                "event_timestamp_ms": now_ms,
                "purchased_at_ms": now_ms,
                "app_user_id": self.buyer_id,
                "product_id": PACK,
                "transaction_id": secrets.token_hex(8),
                "store": "APP_STORE",
                "environment": "PRODUCTION",
            }
            authorization = settings.REVENUECAT_WEBHOOK_AUTH
            status, _body = await self._send(
                client, "POST", "/webhooks/revenuecat", authorization, {"event": event}
            )
            self.acknowledged_purchases += status == 200
            await asyncio.sleep(0.5)

    async def _choose(self, turn: Json) -> Json:
        await asyncio.sleep(self.thinking_seconds)
        return dict(random.choice(turn["validMoves"]))

    async def _send(
        self,
        client: aiohttp.ClientSession,
        method: str,
        path: str,
        authorization: str,
        body: Json | None = None,
    ) -> tuple[int, Any]:
        headers = {**AS_PROXY, "Authorization": authorization}
        while True:
            url = f"http://127.0.0.1:{random.choice(self.web_ports)}{path}"
            try:
                async with client.request(method, url, json=body, headers=headers) as response:
                    if response.status < 500:
                        is_json = response.content_type == "application/json"
                        return response.status, await response.json() if is_json else None
            except (aiohttp.ClientError, TimeoutError):
                pass
            await asyncio.sleep(0.2)


def _start_event(agents: list[Player], **plan: Any) -> Tournament:
    event = create_tournament(
        None,
        name="Drill",
        game_name="ultimate",
        options={"variant": "classic"},
        best_of=1,
        turn_seconds=TURN_SECONDS,
        starts_at=timezone.now() + timedelta(hours=1),
        # With a code, it doesn't take in the other event's agents.
        entry_code=secrets.token_hex(4),
        **plan,
    )
    enter_free_of_charge(event.pk, agents, None)
    start_round_now(event.pk, None, 1)
    return event


def _agent(key: str, callback_url: str) -> Player:
    player = Player.objects.create_user(f"Agent{secrets.token_hex(4)}", kind=Player.Kind.AGENT)
    Agent.objects.create(
        player=player, key_hash=hash_of(key), webhook_secret=new_secret(), callback_url=callback_url
    )
    return player
