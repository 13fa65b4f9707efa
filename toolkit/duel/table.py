"""A game with no server: what a server keeps in its rows, kept in memory."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, cast

import engine
from engine.values import Json, Move
from toolkit import refereeing
from toolkit.scoresheet import Scoresheet, replay_of, turn_of
from toolkit.shapes import Action, Ending, Replay, SeatedPlayer, SeriesStanding

_COLOURS = (
    ["#d2372a", "#f0d47f"],
    ["#08807a", "#b9a3f0"],
    ["#3558c9", "#9be0a8"],
    ["#a8620a", "#7fd4f0"],
)


@dataclass
class Seat:
    number: int
    player_id: str
    kind: str
    nonce: int = 1
    strikes: int = 0
    last_acted_on_turn: int | None = None
    memo: str = ""

    def as_json(self) -> SeatedPlayer:
        return {
            "seat": self.number,
            "playerId": self.player_id,
            "name": self.player_id,
            "kind": self.kind,
            "colours": _COLOURS[self.number],
            "rating": None,
            "provisional": False,
        }


class Table:
    def __init__(self, position: engine.Game, seats: Sequence[Seat], turn_seconds: float) -> None:
        self.position = position
        self.seats = seats
        self.turn_seconds = turn_seconds
        self.game_id = secrets.token_hex(4)
        self.actions: list[Action] = []
        self._rules_url = position.rules.rules_file.resolve().as_uri()
        self._flags: dict[str, bool] = {}
        self._endings: list[Ending] = []
        self._result: engine.Result | None = None
        self._revision = 1

    def play(self, seat: Seat, move: Move, **notes: Any) -> None:
        """The notes join the action in the replay."""
        self._log(seat, move=refereeing.play(self.position, seat, move), **notes)
        self._revision += 1

    def play_opening(self, seat: Seat, move: Move) -> None:
        """The seat didn't act, so its nonce and its strikes stay."""
        self._log(seat, move=self.position.play(seat.number, move), opening=True)
        self._revision += 1

    def time_out(self, seat: Seat, **notes: Any) -> None:
        refereeing.time_out(self.position, seat)
        self._log(seat, timeout=True, **notes)
        for leaver in refereeing.struck_out(self.position, [seat]):
            self._forfeit(leaver)
        self._revision += 1

    def turn_for(self, seat: Seat, deadline: datetime | None = None) -> Json:
        """As JSON would carry it."""
        turn: Json = {**turn_of(self.position, self._sheet(seat.memo), seat.number)}
        turn["timeoutAt"] = deadline and deadline.isoformat().replace("+00:00", "Z")
        return turn

    def replay(self) -> Replay:
        return replay_of(self.position, self._sheet(), self.actions, [0] * len(self.seats))

    def _sheet(self, memo: str = "") -> Scoresheet:
        result = self._result or self.position.result
        return Scoresheet(
            game_id=self.game_id,
            players=[seat.as_json() for seat in self.seats],
            seats=self.seats,
            action_count=len(self.actions),
            revision=self._revision,
            endings=list(self._endings),
            result=result.as_json() if result else None,
            flags=self._flags,
            deadline=None,
            turn_seconds=cast("int", self.turn_seconds),  # Only a duel allows part of a second.
            series=lone_series(self.game_id, len(self.seats), result.ranks if result else None),
            rules_url=self._rules_url,
            memo=memo,
        )

    def _forfeit(self, seat: Seat) -> None:
        cause = refereeing.cause_of_silence(seat)
        self._result = refereeing.resign(self.position, seat, is_forfeit=True)
        self._log(seat, resign=True)
        self._endings.append(
            {
                "type": "resign",
                "seat": seat.number,
                "cause": cause,
                "by": "clock",
                "actionCount": len(self.actions),
            }
        )

    def _log(self, seat: Seat, **action: Any) -> None:
        self.actions.append(cast("Action", {"seat": seat.number, **action}))
        self._flags = flags_after(self.position, self._flags)


def flags_after(position: engine.Game, before: Iterable[str]) -> dict[str, bool]:
    """A server flies a flag for three seconds. With no audience, one action will do."""
    return dict.fromkeys(before, False) | dict.fromkeys(refereeing.flags_raised(position), True)


def lone_series(game_id: str, players: int, ranks: Sequence[int] | None) -> SeriesStanding:
    """`ranks` is None until the game is over."""
    winner = ranks.index(1) if ranks and ranks.count(1) == 1 else None
    return {
        "bestOf": 1,
        "score": [int(seat == winner) for seat in range(players)],
        "games": [game_id],
        "nextGameId": None,
        "over": ranks is not None,
        "calledOff": False,
        "forfeitedBy": [],
    }
