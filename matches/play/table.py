"""A game under its lock. Every change to a game is made here, in the caller's transaction."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

import engine
from accounts.models import Player
from accounts.notices import PUSHES
from common.background import live
from common.background.due import nudge
from common.background.host_clock import bring_forward
from common.db.locks import Busy, locked
from common.db.prepared import Lookup, inserting, updating, write
from engine import Result
from engine.values import ranks_by
from matches.access import no_such_game
from matches.models import Action, DrawOffer, Ending, Game, GameEnded, Remark, Seat, Series
from matches.play.causes import AGREED, RESIGNED, Cause, Why
from matches.play.snapshots import Snapshot
from matches.play.time_control import Clock
from toolkit import refereeing
from toolkit.commentary import Commentary, total_usage
from toolkit.shapes import Usage

MOST_REFUSALS_COUNTED = 10**6
_NOTHING_SAID = Commentary()

_GAME_PROGRESS = (
    *("state", "action_count", "revision", "amended", "deadline", "flags"),
    "draw_offered_by",
)
_GAME_END = (*_GAME_PROGRESS, "status", "result", "winning_side", "ended_at")
_SEAT_PROGRESS = (
    *("nonce", "strikes", "last_acted_on_turn", "awaited_since", "bot_due_at"),
    *("push_due_at", "push_holder", "push_tries", "push_owed_since", "push_error"),
    *("memo", "refusals", "refused_usage"),
)

_PLAYER_COLUMNS = (
    *("username", "nickname", "kind", "bot_level", "colours"),
    *("agent__callback_url", "agent__reason_live"),
    *("suspended_until", "suspension_reason", "owner__suspended_until", "owner__suspension_reason"),
)

_games = Game.objects.select_related("series")
_lock_game = Lookup(lambda game_id: locked(_games.filter(pk=game_id)))
_lock_game_if_free = Lookup(lambda game_id: locked(_games.filter(pk=game_id), skip_taken=True))
# A statement of its own, since one that had to wait for the lock would give the seats as they were.
_seats_of_game = Lookup(
    lambda game_id: (
        Seat.objects.filter(game=game_id)
        .select_related("player__agent", "player__owner")
        .only(*(f.name for f in Seat._meta.fields), *(f"player__{c}" for c in _PLAYER_COLUMNS))
    )
)


class Table(Snapshot):
    """Act on it, then `save` it once. The engine's IllegalMove passes through."""

    def __init__(self, game: Game, seats: list[Seat]) -> None:
        super().__init__(game, seats)
        self.now = timezone.now()
        self.clock = Clock(self.series.turn_seconds, game.deadline, self._timed_seats())
        self._turn_before = self.position.turn_number
        self._seats_before = [(seat.nonce, seat.awaited_since) for seat in seats]
        self._actions: list[Action] = []
        self._remarks: list[Remark] = []
        self._endings: list[Ending] = []
        self._topics = [game.topic]
        self._result: Result | None = None

    @classmethod
    def open(
        cls, game: Game, seats: list[Seat], position: engine.Game, led_by: Sequence[Action] = ()
    ) -> "Table":
        """Stores a new game, and calls whoever is to move.

        `led_by` are another game's actions, which led to this position. The log begins with them.
        """
        game.state, game.action_count = position.dump(), len(led_by)
        game.save(force_insert=True)
        Action.objects.bulk_create(
            Action(
                game=game,
                number=each.number,
                seat=each.seat,
                kind=each.kind,
                move=each.move,
                at=game.created_at,
            )
            for each in led_by
        )
        table = cls(game, Seat.objects.bulk_create(seats))
        table.save()
        return table

    @classmethod
    def lock(cls, game_id: str, *, wait: bool = True) -> "Table":
        """Without `wait`, it raises Busy if somebody else has the lock."""
        games = _lock_game(game_id) if wait else _lock_game_if_free(game_id)
        if not (seats := _seats_of_game(game_id)):
            raise no_such_game()
        if not games:
            raise Busy
        return cls(games[0], seats)

    @staticmethod
    def skip_time(since: datetime, gap: timedelta, now: datetime) -> None:
        """Moves every running clock at once. There may be too many games to load each."""
        running = locked(Game.objects.filter(deadline__isnull=False))
        moved = [
            Game(pk=pk, deadline=later)
            for pk, seconds, deadline in running.values_list(
                "pk", "series__turn_seconds", "deadline"
            )
            if (later := Clock(seconds, deadline).after_skip(since, gap, now).deadline) != deadline
        ]
        for first in range(0, len(moved), 200):
            Game.objects.bulk_update(batch := moved[first : first + 200], ["deadline"])
            amended = Game.objects.filter(pk__in=[game.pk for game in batch])
            amended.update(revision=F("revision") + 1, amended=True)
        if gap < timedelta(0):
            for field in ("bot_due_at", "push_due_at", "push_owed_since"):
                bring_forward(Seat.objects.filter(game__status=Game.Status.ACTIVE), field, gap, now)

    @classmethod
    def hand_over(cls, source: Player, target: Player, game_ids: Sequence[str]) -> int:
        """Gives `target` every seat of `source`, and counts them. Those games are shown afresh."""
        seats = Seat.objects.filter(player=source).update(player=target)
        for game_id in game_ids:
            cls.lock(game_id).save()
        return seats

    @staticmethod
    def erase_words(players: Sequence[Player]) -> None:
        """All that they wrote in their games. Lock those in play first."""
        Remark.objects.filter(seat__player__in=players).delete()
        theirs = Seat.objects.filter(player__in=players)
        written = theirs.exclude(version="", memo="", refused_usage__isnull=True)
        written.update(version="", memo="", refused_usage=None)

    def settle(self) -> None:
        """Its series has acted on its end. Readers may be waiting to hear what follows."""
        if self.game.number < self.series.most_games:
            self.save()
        Seat.objects.filter(game=self.game).update(unsettled=False)

    def give_back(self, delay: timedelta) -> None:
        self.clock = self.clock.given_back(delay, self.now)
        # The seats share the clock, so each has now been paid for that stretch.
        for seat in self.seats:
            if (since := seat.push_owed_since) and since < self.now:
                seat.push_owed_since = min(since + delay, self.now)
                unchanged = Seat.objects.filter(pk=seat.pk, push_owed_since=since)
                unchanged.update(push_owed_since=seat.push_owed_since)

    def play(
        self,
        seat: Seat,
        move: dict[str, Any],
        said: Commentary = _NOTHING_SAID,
        arrived_at: datetime | None = None,
    ) -> None:
        played = refereeing.play(self.position, seat, move)
        if said.memo is not None:
            seat.memo = said.memo
        self._log(seat, Action.Kind.MOVE, played, said, arrived_at or self.now)

    def count_refusal(self, seat: Seat, usage: Usage | None = None) -> None:
        """For the seat's next action. It is stored at once, and the game itself is unchanged."""
        if seat.awaited_since and seat.refusals < MOST_REFUSALS_COUNTED:
            seat.refusals += 1
            seat.refused_usage = total_usage([seat.refused_usage, usage])
            write(updating(seat, ("refusals", "refused_usage")))

    def note_bot_failure(self) -> None:
        """It is stored at once, so that it is there even if the next move ends the game."""
        self.game.bot_failed = True
        self.game.save(update_fields=["bot_failed"])

    def time_out(self, seat: Seat, *, is_early: bool = False) -> None:
        refereeing.time_out(self.position, seat)
        self._log(seat, Action.Kind.TIMEOUT, until=self.now if is_early else self.clock.deadline)

    def resign(self, seat: Seat, why: Why = RESIGNED) -> None:
        self._result = refereeing.resign(self.position, seat, is_forfeit=why.is_forfeit)
        seat.is_out = True
        self._log(seat, Action.Kind.RESIGN)
        self.log_ending(Ending.Kind.RESIGN, why, seat)

    def note_draw(self, seat: Seat, kind: DrawOffer.Kind) -> None:
        """It is stored at once, and needs no `save`, which keeps it from every clock and push."""
        game = self.game
        DrawOffer.objects.create(
            game=game,
            seat=seat.number,
            kind=kind,
            action_count=game.action_count,
            turn_number=self.position.turn_number,
            at=self.now,
        )
        game.draw_offered_by = seat.number if kind == DrawOffer.Kind.OFFER else None
        game.revision, game.amended = game.revision + 1, True
        game.save(update_fields=["draw_offered_by", "revision", "amended"])
        live.announce(game.topic)

    def agree_draw(self, seat: Seat) -> None:
        """`seat` is the one that accepts."""
        self.note_draw(seat, DrawOffer.Kind.ACCEPT)
        self.position.agree_draw()
        self.log_ending(Ending.Kind.DRAW, AGREED, seat)

    def abort(self, why: Why, seats: Sequence[Seat] = ()) -> None:
        """`seats` are those that caused it, if any did."""
        for seat in seats:
            self.log_ending(Ending.Kind.ABORT, why, seat)
        if not seats:
            self.log_ending(Ending.Kind.ABORT, why)
        self._result = Result([1] * len(self.seats), self.position.scores, "aborted")

    def stop_by_score(self, why: Why) -> None:
        """For a game of two. Before anybody has acted, it is a draw."""
        self.log_ending(Ending.Kind.STOP, why)
        scores = self.position.scores
        ranks = ranks_by(scores) if self.game.action_count else [1] * len(scores)
        self._result = self.position.result or Result(ranks, scores, why.cause.value)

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
        is_new_turn = self.position.turn_number != self._turn_before
        self.clock = self.clock.passed_to(
            self._timed_seats(), self.now, is_new_turn=is_new_turn, has_grace=self._awaits_arrival()
        )
        game.state, game.deadline = self.position.dump(), self.clock.deadline
        game.amended = game.revision > 0 and not self._actions
        game.revision += 1
        # A seat that is as it was is left alone: a courier may have claimed its push meanwhile.
        changed = [
            s for s in self.seats if (s.nonce, s.awaited_since) != self._seats_before[s.number]
        ]
        write(
            *map(inserting, (*self._actions, *self._remarks)),
            updating(game, _GAME_END if game.is_over else _GAME_PROGRESS),
            *(updating(seat, _SEAT_PROGRESS) for seat in changed),
        )
        if self._endings:
            self._save_endings()
        # Whoever ends a game may go on to change its series, which this copy would not show.
        is_one_step = len(self._actions) == 1 and not game.is_over
        live.announce(*self._topics, about=self if is_one_step else None)

    def _log(
        self,
        seat: Seat,
        kind: Action.Kind,
        move: dict[str, Any] | None = None,
        said: Commentary = _NOTHING_SAID,
        until: datetime | None = None,
    ) -> None:
        """The seat is taken to have been thinking `until` then."""
        game = self.game
        game.action_count += 1
        if game.draw_offered_by != seat.number:
            game.draw_offered_by = None
        seconds = None
        if until and seat.awaited_since:
            seconds = round(max((until - seat.awaited_since).total_seconds(), 0), 3)
        self._actions.append(
            Action(
                game=game,
                number=game.action_count,
                seat=seat.number,
                kind=kind,
                move=move,
                seconds=seconds,
                refusals=seat.refusals,
                at=self.now,
            )
        )
        usage = total_usage([seat.refused_usage, said.usage])
        if said.reasoning or usage:
            self._remarks.append(
                Remark(
                    seat=seat,
                    number=game.action_count,
                    reasoning=said.reasoning or "",
                    usage=usage,
                    is_live=seat.player.is_agent and seat.player.agent.reason_live,
                )
            )
        seat.refusals, seat.refused_usage = 0, None
        seat.stop_waiting()
        for flag in refereeing.flags_raised(self.position):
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
        game.ended_at, game.draw_offered_by = self.now, None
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

    def _timed_seats(self) -> list[int]:
        """A house bot's time is ours, so it has no clock."""
        return [seat.number for seat in self.seats if seat.awaited_since and not seat.player.is_bot]

    def _awaits_arrival(self) -> bool:
        """An event's game starts by itself, and a person's device needs some seconds to open it."""
        return self.series.kind == Series.Kind.EVENT and any(
            seat.last_acted_on_turn is None and not seat.strikes
            for seat in self.seats
            if seat.awaited_since and (seat.player.is_person or seat.player.is_guest)
        )

    def _call_player(self, seat: Seat) -> None:
        self._topics.append(seat.player.topic)
        if seat.player.has_callback:
            seat.push_due_at = seat.push_owed_since = self.now
            self._topics.append(PUSHES)

    def _call_bot(self, seat: Seat) -> None:
        seat.bot_due_at = self.now + timedelta(seconds=self.series.bot_pause_seconds)
        if not self.series.bot_pause_seconds:
            nudge("matches.tasks.move_for_bot", seat.pk)
