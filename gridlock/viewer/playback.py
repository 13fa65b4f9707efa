"""A replay played through again, with what its referee knew at each action."""

from collections import defaultdict
from collections.abc import Mapping
from copy import copy
from typing import NamedTuple, cast

import engine
from engine.shapes import Result
from engine.values import Json
from gridlock.viewer.records import Action, Record
from gridlock.viewer.shelf import NoReplay
from toolkit import refereeing
from toolkit.draws import standing_offer
from toolkit.duel.table import Seat, flags_after, lone_series
from toolkit.endings import with_causes
from toolkit.hindsight import ALL, Position, Viewpoint, position_from, shares_in, turning_points
from toolkit.scoresheet import Scoresheet, priced, turn_of
from toolkit.shapes import BankKeys, Ending, SeatedPlayer, SeriesStanding, Turn


class _Moment(NamedTuple):
    position: engine.Game
    seats: list[Seat]
    flags: dict[str, bool]


class Playback:
    """Raises NoReplay if the rules refuse the record."""

    def __init__(self, record: Record, memos: Mapping[int, str] | None = None) -> None:
        self.record = record
        self.count = len(record.actions)
        self.endings = [cast("Ending", ending.model_dump()) for ending in record.endings]
        self._moments: list[_Moment] = []
        setup = record.model_dump(exclude={"actions", "endings"})
        try:
            opening = engine.replay({**setup, "actions": []})
            seats = [Seat(player.seat, player.playerId, player.kind) for player in record.seats]
            self._moments.append(_Moment(opening, seats, {}))
            for number, action in enumerate(record.actions, 1):
                self._moments.append(_after(self._moments[-1], action, (memos or {}).get(number)))
        except (ValueError, TypeError, engine.IllegalMove) as error:
            where = f"move {len(self._moments)}" if self._moments else "its set-up"
            raise NoReplay(f"the rules refuse {where}: {error}") from None
        self.rules = opening.rules

    def last_turn(self) -> Turn:
        return self._turn(self.count, None, cast("Result", self.record.result.model_dump()))

    def turn_before(self, number: int) -> Turn:
        """What the seat that took this action, counted from 1, was sent."""
        turn = self._turn(number - 1, self.record.actions[number - 1].seat, None)
        if self.record.drawOffers:
            saved = self.record.model_dump(include={"drawOffers", "actions"})
            earlier = saved["actions"][: number - 1]
            turn["drawOfferedBy"] = standing_offer(saved["drawOffers"], earlier)
        if self.record.prices and "validMoves" in turn:
            turn["validMoves"] = priced(turn["validMoves"], defaultdict(int, self.record.prices))
        return turn

    def position_after(self, count: int) -> engine.Game:
        return self._moments[count].position

    def positions(self, first: int, length: int, viewpoint: Viewpoint) -> list[Position]:
        run = enumerate(self._moments[first : first + length], first)
        positions = [position_from(each.position, at, viewpoint, self.endings) for at, each in run]
        for position in positions if self.record.bankSeconds else ():
            position["clocks"] = self.record.clocks_after(position["actionCount"])
        return positions

    def history(self, viewpoint: Viewpoint) -> list[str]:
        end = self._moments[-1].position
        lines = end.revealed_history() if viewpoint == ALL else end.history(viewpoint)
        return with_causes(lines, self.count, self.endings)

    def leads(self) -> Json:
        shares = [shares_in(moment.position) for moment in self._moments]
        resignations = {at for at, action in enumerate(self.record.actions, 1) if action.resign}
        return {"shares": shares, "turningPoints": turning_points(shares, resignations)}

    def _turn(self, at: int, seat: int | None, result: Result | None) -> Turn:
        record, (position, seats, flags) = self.record, self._moments[at]
        players = [player.model_dump(exclude={"version"}) for player in record.seats]
        series = lone_series(record.gameId, record.players, result["ranks"] if result else None)
        if record.seriesBefore and not result:
            series = cast("SeriesStanding", {**series, **record.seriesBefore.model_dump()})
        sheet = Scoresheet(
            game_id=record.gameId,
            players=cast("list[SeatedPlayer]", players),
            seats=seats,
            action_count=at,
            revision=at + 1,
            endings=[
                ending
                for ending in self.endings
                if result or (ending["type"] == "resign" and ending["actionCount"] <= at)
            ],
            result=result,
            flags=flags,
            deadline=None,
            turn_seconds=cast("int | None", record.turnSeconds),
            series=series,
            rules_url=position.rules.rules_file.resolve().as_uri(),
            rated=record.rated,
            practice=record.practice,
            prices=record.prices,
            memo="" if seat is None else seats[seat].memo,
        )
        if record.bankSeconds:
            banks: BankKeys = {
                "bankSeconds": record.bankSeconds,
                "incrementSeconds": record.incrementSeconds,
                "clocks": record.clocks_after(at),
                "clocksAt": None,
            }
            sheet = sheet._replace(banks=banks)
        return turn_of(position, sheet, seat)


def _after(moment: _Moment, action: Action, memo: str | None) -> _Moment:
    position, seats = moment.position.copy(), [*map(copy, moment.seats)]
    seat = seats[action.seat]
    if memo is not None:
        seat.memo = memo
    if action.timeout:
        refereeing.time_out(position, seat)
    elif action.resign:
        refereeing.resign(position, seat, is_forfeit=False)
    elif action.move is None:
        raise ValueError("It has no move, timeout or resign.")
    elif action.opening:
        position.play(seat.number, action.move)
    else:
        refereeing.play(position, seat, action.move)
    return _Moment(position, seats, flags_after(position, moment.flags))
