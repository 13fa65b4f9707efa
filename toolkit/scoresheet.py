"""The turn and the replay, made from a position and what its referee has noted beside it."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple, cast

import engine
from engine.shapes import Result
from engine.values import Move
from toolkit.endings import with_causes
from toolkit.refereeing import Conduct
from toolkit.shapes import (
    Action,
    AttendanceKeys,
    BankKeys,
    Ending,
    PlayerOnRecord,
    Replay,
    SeatedPlayer,
    SeriesStanding,
    Turn,
)


class Scoresheet(NamedTuple):
    """All that a turn tells and the rules don't know."""

    game_id: str
    players: list[SeatedPlayer]
    seats: Sequence[Conduct]
    action_count: int
    revision: int
    endings: list[Ending]
    result: Result | None
    """A game can end outside its rules, so this overrules the position's."""
    flags: Mapping[str, bool]
    deadline: datetime | None
    turn_seconds: int | None
    series: SeriesStanding
    rules_url: str
    rated: bool = False
    practice: bool = False
    prices: dict[str, int] | None = None
    can_abort: bool = False
    draw_offered_by: int | None = None
    memo: str = ""
    """That of the seat whose turn is being made, and never another's."""
    exam_id: str = ""
    banks: BankKeys | None = None
    attendance: AttendanceKeys | None = None


def turn_of(
    position: engine.Game, sheet: Scoresheet, seat: int | None, *, with_moves: bool = True
) -> Turn:
    turn: Turn = {
        **position.turn(seat, with_moves=with_moves and not sheet.result),
        "gameId": sheet.game_id,
        "nonce": None if seat is None else sheet.seats[seat].nonce,
        "timeoutAt": sheet.deadline,
        "turnSeconds": sheet.turn_seconds,
        **(sheet.banks or BankKeys()),
        **(sheet.attendance or AttendanceKeys()),
        "actionCount": sheet.action_count,
        "revision": sheet.revision,
        "events": position.events(seat),
        "endings": sheet.endings,
        "players": [
            {**player, "strikes": conduct.strikes}
            for player, conduct in zip(sheet.players, sheet.seats, strict=True)
        ],
        "series": sheet.series,
        "rated": sheet.rated,
        "practice": sheet.practice,
        "prices": sheet.prices,
        "canAbort": sheet.can_abort,
        "drawOfferedBy": sheet.draw_offered_by,
        "memo": sheet.memo,
        "examId": sheet.exam_id,
        "rulesUrl": sheet.rules_url,
    }
    if not sheet.memo:
        del turn["memo"]
    if not sheet.exam_id:
        del turn["examId"]
    if sheet.result:
        turn["event"], turn["result"] = "game_over", sheet.result
        turn["toMove"], turn["actionsRemaining"] = [], 0
    turn["board"].update(sheet.flags)
    turn["recentMoves"] = with_causes(turn["recentMoves"], sheet.action_count, sheet.endings)
    return turn


def priced(moves: list[Move], prices: Mapping[str, int]) -> list[Move]:
    return [{**move, "price": prices[move["tier"]]} if move.get("pay") else move for move in moves]


def replay_of(
    position: engine.Game, sheet: Scoresheet, actions: list[Action], score_before: list[int]
) -> Replay:
    """All that decided a finished game, the seed included. `engine.replay` reads it."""
    assert sheet.result
    setup, games = position.setup, sheet.series["games"]
    return {
        "gameId": sheet.game_id,
        "game": position.rules.name,
        "rulesVersion": setup.rules_version,
        "players": setup.players,
        "seats": cast("list[PlayerOnRecord]", sheet.players),
        "options": dict(setup.options),
        "seed": setup.seed,
        "turnSeconds": sheet.turn_seconds,
        "prices": sheet.prices,
        "seriesBefore": {
            "bestOf": sheet.series["bestOf"],
            "score": score_before,
            "games": games[: games.index(sheet.game_id) + 1],
            "nextGameId": None,
            "over": False,
            "calledOff": False,
            "forfeitedBy": [],
        },
        "actions": actions,
        "endings": sheet.endings,
        "result": sheet.result,
    }
