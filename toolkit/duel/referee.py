"""Asking contestants for their moves, against the clock and with three tries."""

import asyncio
import json
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import engine
from engine.values import Json
from toolkit.commentary import commentary_in, total_usage, without_commentary
from toolkit.duel.contestant import Contestant, NoMove, UnreadableReply
from toolkit.duel.table import Seat, Table
from toolkit.refereeing import TRIES
from toolkit.shapes import Usage


class Fault(NamedTuple):
    player_id: str
    turn_number: int
    sentence: str


class Spent(NamedTuple):
    """What one answer cost. It is told at once, since its game may never be finished."""

    player_id: str
    usage: Usage


@dataclass
class _Effort:
    """What one action has taken so far, with its refused tries."""

    began: float = field(default_factory=time.monotonic)
    refusals: int = 0
    reasoning: str | None = None
    usage: Usage | None = None

    def notes(self) -> Json:
        notes = {"reasoning": self.reasoning, "usage": self.usage, "refusals": self.refusals}
        seconds = round(time.monotonic() - self.began, 3)
        return {key: value for key, value in notes.items() if value} | {"seconds": seconds}


class Referee:
    """`contestants` go by seat."""

    def __init__(
        self, table: Table, contestants: Sequence[Contestant], tell: Callable[[Fault | Spent], None]
    ) -> None:
        self.table = table
        self.contestants = contestants
        self.tell = tell
        self.memos: dict[int, str] = {}
        """By the action that carried each, counted from 1."""

    async def play_turn(self) -> None:
        """All the actions of the next seat to move, which share one clock."""
        table, position = self.table, self.table.position
        seat, number = table.seats[position.to_move[0]], position.turn_number
        contestant = self.contestants[seat.number]
        await contestant.get_ready()
        deadline = datetime.now(UTC) + timedelta(seconds=table.turn_seconds)
        effort = _Effort()
        try:
            async with asyncio.timeout(table.turn_seconds if contestant.is_timed else None):
                while seat.number in position.to_move and position.turn_number == number:
                    await self._take_action(seat, deadline, effort)
                    effort = _Effort()
        except (NoMove, TimeoutError) as failure:
            why = str(failure) or f"it gave no answer in {table.turn_seconds:g} s"
            self.tell(Fault(seat.player_id, number, f"loses the turn: {why}"))
            table.time_out(seat, **effort.notes())

    async def announce_end(self) -> None:
        for seat, contestant in zip(self.table.seats, self.contestants, strict=True):
            await contestant.hear(self.table.turn_for(seat))

    async def _take_action(self, seat: Seat, deadline: datetime, effort: _Effort) -> None:
        table = self.table
        complaint: Json = {}
        for _try in range(TRIES):
            shown = "its reply"
            try:
                turn = table.turn_for(seat, deadline) | complaint
                sent = await self.contestants[seat.number].choose(turn)
                move, said = without_commentary(sent), commentary_in(sent)
                effort.reasoning = said.reasoning
                self._charge(seat, effort, said.usage)
                shown = json.dumps(move) if move else shown
                table.play(seat, move, **effort.notes())
            except engine.IllegalMove as illegal:
                effort.refusals += 1
                if isinstance(illegal, UnreadableReply):
                    self._charge(seat, effort, illegal.usage)
                complaint = {"error": {"code": illegal.code, "message": illegal.message}}
                sentence = f"is refused {shown:.200}: {illegal} ({illegal.code})"
                self.tell(Fault(seat.player_id, table.position.turn_number, sentence))
            else:
                if said.memo is not None:
                    seat.memo = self.memos[len(table.actions)] = said.memo
                return
        raise NoMove(f"{TRIES} moves in a row were refused")

    def _charge(self, seat: Seat, effort: _Effort, usage: Usage | None) -> None:
        if usage:
            effort.usage = total_usage([effort.usage, usage])
            self.tell(Spent(seat.player_id, usage))
