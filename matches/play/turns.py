"""The turn object: one seat's, or a spectator's, whole knowledge of a game."""

from django.conf import settings
from django.utils import timezone

import engine
from engine.values import Move
from matches.models import Ending, Game, Seat
from matches.play.snapshots import Snapshot
from matches.setup.series import wins_by_side
from toolkit.endings import with_causes
from toolkit.shapes import SeatedPlayer
from toolkit.shapes import Turn as Turn
from wallet.ledger.allowances import can_pay

FLAG_SECONDS = 3


def turn_for(snapshot: Snapshot, seat: Seat | None) -> Turn:
    game = snapshot.game
    turn = _turn_at(snapshot, seat, snapshot.position, with_moves=not game.is_over)
    if game.is_over:
        turn["event"], turn["result"] = "game_over", game.result
        turn["toMove"], turn["actionsRemaining"] = [], 0
    if seat and "validMoves" in turn and (prices := snapshot.series.prices):
        turn["validMoves"] = _priced(turn["validMoves"], prices, can_pay(seat.player))
    turn["board"] |= flags_now(game)
    turn["recentMoves"] = with_causes(turn["recentMoves"], game.action_count, game.endings)
    return turn


def past_turn(snapshot: Snapshot, seat: Seat | None, position: engine.Game, count: int) -> Turn:
    """The game after its first `count` actions. That turn has been played, so it offers no move."""
    turn = _turn_at(snapshot, seat, position, with_moves=False)
    for event in position.events(None):
        if flag := event.get("flag"):
            turn["board"][flag] = _is_flying(snapshot.game.flags[flag])
    turn["endings"] = [
        ending
        for ending in turn["endings"]
        if ending["type"] == Ending.Kind.RESIGN and ending["actionCount"] <= count
    ]
    turn["recentMoves"] = with_causes(turn["recentMoves"], count, turn["endings"])
    return {**turn, "actionCount": count, "timeoutAt": None, "canAbort": False}


def flags_now(game: Game) -> dict[str, bool]:
    """The only part of a turn that changes with time alone."""
    return {flag: _is_flying(raised_at) for flag, raised_at in game.flags.items()}


def _is_flying(raised_at: float) -> bool:
    return abs(timezone.now().timestamp() - raised_at) < FLAG_SECONDS


def players_of(seats: list[Seat]) -> list[SeatedPlayer]:
    return [
        {
            "seat": seat.number,
            **seat.player.as_json(),
            "rating": seat.rating,
            "provisional": seat.is_provisional,
        }
        for seat in seats
    ]


def _priced(moves: list[Move], prices: dict[str, int], may_pay: bool) -> list[Move]:
    return [
        {**move, "price": prices[move["tier"]]} if move.get("pay") else move
        for move in moves
        if may_pay or not move.get("pay")
    ]


def _turn_at(
    snapshot: Snapshot, seat: Seat | None, position: engine.Game, *, with_moves: bool
) -> Turn:
    game, series, rules = snapshot.game, snapshot.series, position.rules
    game_ids = [game_id for game_id, _winner in snapshot.series_games]
    wins = wins_by_side(snapshot)
    return {
        **position.turn(seat.number if seat else None, with_moves=with_moves),
        "gameId": game.pk,
        "nonce": seat.nonce if seat else None,
        "timeoutAt": game.deadline,
        "turnSeconds": series.turn_seconds,
        "actionCount": game.action_count,
        "revision": game.revision,
        "events": position.events(seat.number if seat else None),
        "endings": game.endings,
        "players": [
            {**player, "strikes": each.strikes}
            for player, each in zip(players_of(snapshot.seats), snapshot.seats, strict=True)
        ],
        "series": {
            "bestOf": series.best_of,
            "score": [wins[each.side] for each in snapshot.seats],
            "games": game_ids,
            "nextGameId": next(iter(game_ids[game.number :]), None),
            "over": snapshot.series_is_over,
            "calledOff": snapshot.series_is_called_off,
            "forfeitedBy": [s.number for s in snapshot.seats if s.side in series.forfeited_by],
        },
        "rated": series.rated,
        "practice": series.is_practice,
        "prices": series.prices,
        "canAbort": seat is not None and not seat.is_out and snapshot.players_may_abort,
        "rulesUrl": f"{settings.GRIDLOCK_URL}/rules/{rules.name}.md{rules.version_query}",
    }
