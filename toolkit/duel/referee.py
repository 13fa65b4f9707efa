"""One game between contestants, by a server's rules of clocks, retries and strikes."""

import asyncio
import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import engine
from engine.values import Json
from toolkit.duel.contestant import Contestant, NoMove
from toolkit.endings import with_causes

TRIES = 3
STRIKES_TO_FORFEIT = 3
_COLOURS = (["#d2372a", "#f0d47f"], ["#08807a", "#b9a3f0"])


@dataclass
class Seat:
    number: int
    player_id: str
    contestant: Contestant
    nonce: int = 1
    strikes: int = 0
    turns_lost: int = 0
    has_moved: bool = False

    def as_json(self) -> Json:
        return {
            "seat": self.number,
            "playerId": self.player_id,
            "name": self.player_id,
            "kind": self.contestant.kind,
            "colours": _COLOURS[self.number],
            "rating": None,
            "provisional": False,
        }


class Fault(NamedTuple):
    seat: Seat
    turn_number: int
    sentence: str


class Referee:
    def __init__(
        self,
        game: engine.Game,
        seats: list[Seat],
        turn_seconds: float,
        on_fault: Callable[[Fault], None],
    ) -> None:
        self.game = game
        self.seats = seats
        self.turn_seconds = turn_seconds
        self.on_fault = on_fault
        self.game_id = secrets.token_hex(4)
        self.actions: list[Json] = []
        self.flags: dict[str, bool] = {}
        self.endings: list[Json] = []

    async def play_turn(self) -> None:
        """All the actions of the next seat to move, which share one clock."""
        seat, number = self.seats[self.game.to_move[0]], self.game.turn_number
        await seat.contestant.get_ready()
        deadline = datetime.now(UTC) + timedelta(seconds=self.turn_seconds)
        nonce_before = seat.nonce
        try:
            async with asyncio.timeout(self.turn_seconds if seat.contestant.is_timed else None):
                while seat.number in self.game.to_move and self.game.turn_number == number:
                    await self._take_action(seat, deadline)
        except (NoMove, TimeoutError) as failure:
            why = str(failure) or f"it gave no answer in {self.turn_seconds:g} s"
            self.on_fault(Fault(seat, number, f"loses the turn: {why}"))
            self._time_out(seat, is_strike=seat.nonce == nonce_before)

    async def announce_end(self) -> None:
        for seat in self.seats:
            await seat.contestant.hear(self.turn_for(seat, None))

    @property
    def result(self) -> Json | None:
        if (result := self.game.result) is None:
            return None
        return result.as_json() | ({"reason": "forfeit"} if self.endings else {})

    def turn_for(self, seat: Seat, deadline: datetime | None) -> Json:
        turn, result = self.game.turn(seat.number), self.result
        turn["board"] |= self.flags
        won = [rank < max(result["ranks"]) for rank in result["ranks"]] if result else None
        return turn | {
            "result": result,
            "endings": self.endings,
            "recentMoves": with_causes(turn["recentMoves"], len(self.actions), self.endings),
            "gameId": self.game_id,
            "nonce": seat.nonce,
            "timeoutAt": deadline and deadline.isoformat().replace("+00:00", "Z"),
            "turnSeconds": self.turn_seconds,
            "actionCount": len(self.actions),
            "revision": len(self.actions),
            "events": self.game.events(seat.number),
            "players": [each.as_json() | {"strikes": each.strikes} for each in self.seats],
            "series": {
                "bestOf": 1,
                "score": [int(each) for each in won or [0] * len(self.seats)],
                "games": [self.game_id],
                "nextGameId": None,
                "over": result is not None,
                "calledOff": False,
                "forfeitedBy": [],
            },
            "rated": False,
            "practice": False,
            "prices": None,
            "canAbort": False,
            "rulesUrl": self.game.rules.rules_file.resolve().as_uri(),
        }

    def replay(self) -> Json:
        setup = self.game.setup
        return {
            "gameId": self.game_id,
            "game": self.game.rules.name,
            "rulesVersion": setup.rules_version,
            "players": setup.players,
            "seats": [seat.as_json() for seat in self.seats],
            "options": setup.options,
            "seed": setup.seed,
            "actions": self.actions,
            "endings": self.endings,
            "result": self.result,
        }

    async def _take_action(self, seat: Seat, deadline: datetime) -> None:
        complaint: Json = {}
        for _try in range(TRIES):
            sent = "its reply"
            try:
                move = await seat.contestant.choose(self.turn_for(seat, deadline) | complaint)
                sent = json.dumps(move)
                played = self.game.play(seat.number, move)
            except engine.IllegalMove as illegal:
                complaint = {"error": {"code": illegal.code, "message": illegal.message}}
                sentence = f"is refused {sent:.200}: {illegal} ({illegal.code})"
                self.on_fault(Fault(seat, self.game.turn_number, sentence))
            else:
                seat.strikes, seat.has_moved = 0, True
                self._log(seat, {"move": played})
                return
        raise NoMove(f"{TRIES} moves in a row were refused")

    def _time_out(self, seat: Seat, *, is_strike: bool) -> None:
        seat.turns_lost += 1
        seat.strikes += is_strike
        self.game.skip(seat.number)
        self._log(seat, {"timeout": True})
        if seat.strikes >= STRIKES_TO_FORFEIT and self.game.to_move:
            self.game.resign(seat.number)
            self._log(seat, {"resign": True})
            self.endings.append(
                {
                    "type": "resign",
                    "seat": seat.number,
                    "cause": "out_of_time" if seat.has_moved else "no_show",
                    "by": "clock",
                    "actionCount": len(self.actions),
                }
            )

    def _log(self, seat: Seat, action: Json) -> None:
        seat.nonce += 1
        self.actions.append({"seat": seat.number, **action})
        # A server flies a flag for three seconds. With no audience, one action will do.
        raised = [event["flag"] for event in self.game.events(None) if event.get("flag")]
        self.flags = dict.fromkeys(self.flags, False) | dict.fromkeys(raised, True)
