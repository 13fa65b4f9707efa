"""Asking the agent for a seat's move, and sending it. No move is ever made up."""

import asyncio
import secrets
from dataclasses import dataclass

import engine
from engine.values import Json, Move
from toolkit.client import Problem
from toolkit.commentary import commentary_in, without_commentary
from toolkit.duel.contestant import Contestant, NoMove, UnreadableReply
from toolkit.online.site import Site, say
from toolkit.refereeing import TRIES


class Desk:
    """A copy of the agent. A game stays at one desk, so what the agent remembers of it lasts."""

    def __init__(self, contestant: Contestant) -> None:
        self.contestant = contestant
        self.in_use = asyncio.Lock()
        contestant.begin(secrets.token_hex(16))


@dataclass
class Seat:
    site: Site
    desk: Desk
    nonce: int = 0
    """Of the latest turn that it was given."""
    work: asyncio.Task[None] | None = None
    thinking: int = 0
    """How many asks are open. One that was cancelled may outlast the start of the next."""

    async def answer(self, turn: Json) -> Json:
        """The turn that follows. Raises NoMove if this one is lost, or else CannotPlay."""
        route, complaint = f"/games/{turn['gameId']}/move", None
        for _try in range(TRIES):
            move, fault = await self._ask({**turn, "error": complaint} if complaint else turn)
            body = {**move, "nonce": turn["nonce"]}
            try:
                # The nonce keeps a move that is sent again from being made twice.
                after: Json = await self.site.call("POST", route, body, seat=turn["seat"])
            except Problem as refusal:
                if refusal.status == 401:
                    raise
                if refusal.status == 409:
                    return dict(refusal.reply.get("turn", turn))
                complaint = fault or {key: refusal.error[key] for key in ("code", "message")}
                say(f"{place_of(turn)} is refused: {complaint['message']} ({complaint['code']})")
            else:
                return after
        raise NoMove(f"{TRIES} moves in a row were refused")

    async def skip(self, turn: Json) -> Json | None:
        """The turn that follows, if the server lets an exam's lost turn end before its clock."""
        route, body = f"/games/{turn['gameId']}/skip", {"nonce": turn["nonce"]}
        try:
            after: Json = await self.site.call("POST", route, body, seat=turn["seat"])
        except Problem as refusal:
            if refusal.status == 401:
                raise
            return None
        return after

    async def _ask(self, turn: Json) -> tuple[Move, Json | None]:
        """An unreadable reply is sent as no move, so that the server counts it and its tokens."""
        self.thinking += 1
        try:
            async with self.desk.in_use:
                await self.desk.contestant.get_ready()
                sent = await self.desk.contestant.choose(turn)
        except engine.IllegalMove as illegal:
            usage = illegal.usage if isinstance(illegal, UnreadableReply) else None
            return {"usage": usage}, {"code": illegal.code, "message": illegal.message}
        finally:
            self.thinking -= 1
        # Cut here, since a request that is too long is refused whole.
        return without_commentary(sent) | commentary_in(sent).as_json(), None


def place_of(turn: Json) -> str:
    return f"Game {turn['gameId']}, turn {turn['turnNumber']}: the agent"
