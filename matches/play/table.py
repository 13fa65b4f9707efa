"""A game under its lock. Every change to a game is made here, in the caller's transaction."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.notices import PUSHES
from common.background import live
from common.background.due import nudge
from common.db.locks import locked
from common.db.prepared import Lookup, inserting, updating, write
from engine import Result
from engine.values import ranks_by
from matches.models import Action, Ending, Game, GameEnded, Seat
from matches.play.causes import RESIGNED, Cause, Why
from matches.play.snapshots import Snapshot, no_such_game

_GAME_PROGRESS = (
    *("state", "action_count", "revision", "amended", "deadline", "flags"),
    *("status", "result", "winning_side", "ended_at"),
)
_SEAT_PROGRESS = (
    *("nonce", "strikes", "last_acted_on_turn", "awaited_since", "bot_due_at"),
    *("push_due_at", "push_holder", "push_tries", "push_owed_since", "push_error"),
)

_lock_game = Lookup(
    lambda game_id: locked(Game.objects.filter(pk=game_id)).select_related("series")
)
_seats_of_game = Lookup(
    lambda game_id: Seat.objects.filter(game=game_id).select_related(
        "player__agent", "player__owner"
    )
)


class Table(Snapshot):
    """Act on it, then `save` it once. The engine's IllegalMove passes through."""

    def __init__(self, game: Game, seats: list[Seat]) -> None:
        super().__init__(game, seats)
        self.now = timezone.now()
        self._turn_before = self.position.turn_number
        self._seats_before = [(seat.nonce, seat.awaited_since) for seat in seats]
        self._actions: list[Action] = []
        self._endings: list[Ending] = []
        self._topics = [game.topic]
        self._result: Result | None = None

    @classmethod
    def lock(cls, game_id: str) -> "Table":
        games = _lock_game(game_id)
        if not games:
            raise no_such_game()
        return cls(games[0], _seats_of_game(game_id))

    def play(self, seat: Seat, move: dict[str, Any]) -> None:
        turn = self.position.turn_number
        self._log(seat, Action.Kind.MOVE, self.position.play(seat.number, move))
        seat.last_acted_on_turn, seat.strikes = turn, 0

    def time_out(self, seat: Seat) -> None:
        if seat.last_acted_on_turn != self.position.turn_number:
            seat.strikes += 1
        self.position.skip(seat.number)
        self._log(seat, Action.Kind.TIMEOUT)

    def resign(self, seat: Seat, why: Why = RESIGNED) -> None:
        turn = self.position.turn_number
        self.position.resign(seat.number)
        seat.last_acted_on_turn, seat.is_out = turn, True
        self._log(seat, Action.Kind.RESIGN)
        self.log_ending(Ending.Kind.RESIGN, why, seat)
        if why.is_forfeit and (result := self.position.result) and result.reason == "resignation":
            self._result = Result(result.ranks, result.scores, "forfeit")

    def abort(self, why: Why, seats: Sequence[Seat] = ()) -> None:
        """`seats` are those that caused it, if any did."""
        for seat in seats:
            self.log_ending(Ending.Kind.ABORT, why, seat)
        if not seats:
            self.log_ending(Ending.Kind.ABORT, why)
        self._result = Result([1] * len(self.seats), self.position.scores, "aborted")

    def log_ending(self, kind: Ending.Kind, why: Why, seat: Seat | None = None) -> None:
        ending = Ending(
            game=self.game,
            action_count=self.game.action_count,
            kind=kind,
            seat=seat.number if seat else None,
            cause=why.cause,
            by=why.by or "",
            actor=why.actor,
            at=self.now,
        )
        self._endings.append(ending)
        self.game.endings.append(ending.as_json())

    def save(self) -> None:
        game = self.game
        if not game.is_over and (
            result := self._result or self.position.result or self._stop_if_deserted()
        ):
            self._end(result)
        self._await_movers()
        game.state = self.position.dump()
        game.revision += 1
        game.amended = game.is_over and not self._actions
        # A seat that is as it was is left alone: a courier may have claimed its push meanwhile.
        changed = [
            s for s in self.seats if (s.nonce, s.awaited_since) != self._seats_before[s.number]
        ]
        write(
            *map(inserting, self._actions),
            updating(game, _GAME_PROGRESS),
            *(updating(seat, _SEAT_PROGRESS) for seat in changed),
        )
        if self._endings:
            self._save_endings()
        # Whoever ends a game may go on to change its series, which this copy would not show.
        is_one_step = len(self._actions) == 1 and not game.is_over
        live.announce(*self._topics, about=self if is_one_step else None)

    def _log(self, seat: Seat, kind: Action.Kind, move: dict[str, Any] | None = None) -> None:
        game = self.game
        game.action_count += 1
        seat.nonce += 1
        seat.stop_waiting()
        self._actions.append(
            Action(
                game=game,
                number=game.action_count,
                seat=seat.number,
                kind=kind,
                move=move,
                at=self.now,
            )
        )
        for event in self.position.events(None):
            if flag := event.get("flag"):
                game.flags[flag] = self.now.timestamp()

    def _save_endings(self) -> None:
        """They are rare, so they stay out of the one statement that every move pays for."""
        Ending.objects.bulk_create(self._endings)
        self.game.save(update_fields=["endings"])
        leavers = [seat.pk for seat in self.seats if seat.is_out]
        Seat.objects.filter(pk__in=leavers).update(is_out=True)

    def _stop_if_deserted(self) -> Result | None:
        """Bots don't play out a game that every person and agent has left."""
        players = [seat for seat in self.seats if not seat.player.is_bot]
        if not players or not all(seat.is_out for seat in players):
            return None
        self.log_ending(Ending.Kind.STOP, Why(Cause.DESERTED, None))
        out, scores = self.position.seats_out, self.position.scores
        merits = [
            (False, out.index(seat)) if seat in out else (True, score)
            for seat, score in enumerate(scores)
        ]
        return Result(ranks_by(merits), scores, "deserted")

    def _end(self, result: Result) -> None:
        game = self.game
        game.status = Game.Status.ABORTED if result.reason == "aborted" else Game.Status.FINISHED
        game.result = result.as_json()
        game.ended_at = self.now
        if result.ranks.count(1) == 1:
            game.winning_side = self.seats[result.ranks.index(1)].side
        GameEnded.objects.create(game=game)
        nudge("matches.tasks.settle_game", game.pk)

    def _await_movers(self) -> None:
        movers = () if self.game.is_over else self.position.to_move
        for seat in self.seats:
            if seat.number not in movers:
                seat.stop_waiting()
            elif seat.awaited_since is None:
                seat.awaited_since = self.now
                if seat.player.is_bot:
                    self._call_bot(seat)
                else:
                    self._call_player(seat)
        seconds = self.series.turn_seconds
        if seconds is None or all(self.seats[number].player.is_bot for number in movers):
            self.game.deadline = None
        elif self.game.deadline is None or self.position.turn_number != self._turn_before:
            self.game.deadline = self.now + timedelta(seconds=seconds)

    def _call_player(self, seat: Seat) -> None:
        self._topics.append(seat.player.topic)
        if seat.player.has_callback:
            seat.push_due_at = seat.push_owed_since = self.now
            self._topics.append(PUSHES)

    def _call_bot(self, seat: Seat) -> None:
        seat.bot_due_at = self.now + timedelta(seconds=self.series.bot_pause_seconds)
        if not self.series.bot_pause_seconds:
            nudge("matches.tasks.move_for_bot", seat.pk)
