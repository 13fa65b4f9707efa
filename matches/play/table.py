"""A game under its lock. Every change to a game is made here, in the caller's transaction."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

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
from matches.play.causes import RESIGNED, Cause, Why
from matches.play.snapshots import Snapshot
from matches.play.time_control import TimeControl, clock_of
from toolkit import refereeing
from toolkit.commentary import Commentary, total_usage
from toolkit.shapes import Usage

MOST_REFUSALS_COUNTED = 10**6
_CLOCKS_MOVED_AT_ONCE = 50
_NOTHING_SAID = Commentary()

_GAME_PROGRESS = (
    *("state", "action_count", "revision", "amended", "deadline", "flags"),
    *("banks", "draw_offered_by"),
)
_GAME_END = (*_GAME_PROGRESS, "status", "result", "winning_side", "ended_at")
_SEAT_PROGRESS = (
    *("nonce", "strikes", "last_acted_on_turn", "awaited_since", "bot_due_at"),
    *("push_due_at", "push_holder", "push_tries", "push_owed_since", "push_error"),
    *("memo", "refusals", "refused_usage"),
)
_SEAT_START = ("is_expected", "awaited_since", "seen_at", "last_acted_on_turn")

_PLAYER_COLUMNS = (
    *("username", "nickname", "kind", "bot_level", "colours"),
    *("agent__callback_url", "agent__reason_live"),
    *("suspended_until", "suspension_reason", "owner__suspended_until", "owner__suspension_reason"),
)

_attended_seats = Seat.objects.filter(seen_at__isnull=False, is_gone=False)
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
        control = self.series.time_control
        self.clock = clock_of(control, game.deadline, game.banks, self.timed_seats())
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

    @classmethod
    def lock_for(
        cls, player: Player, game_id: str, seat: int | None, *, wait: bool = True
    ) -> tuple["Table", Seat]:
        """With the player's own seat. It refuses a spectator, and a game that is over."""
        table = cls.lock(game_id, wait=wait)
        own = table.own_seat(player, seat)
        table.check_is_on()
        return table, own

    @classmethod
    def lock_latest(cls, series: Series) -> "Table":
        return cls.lock(series.games.values_list("pk", flat=True).latest("number"))

    @staticmethod
    def skip_time(since: datetime, gap: timedelta, now: datetime) -> None:
        """Moves every running clock at once. There may be too many games to load each."""
        running = locked(Game.objects.filter(deadline__isnull=False))
        rows = running.values_list("pk", "series__turn_seconds", "deadline", "banks", "revision")
        moves = []
        for pk, seconds, deadline, banks, revision in rows:
            clock = clock_of(TimeControl(seconds), deadline, banks)
            if (later := clock.after_skip(since, gap, now)) != clock:
                game = Game(pk=pk, revision=revision + 1, amended=True)
                game.deadline, game.banks = later.deadline, later.stored_banks
                moves.append(updating(game, ("deadline", "banks", "revision", "amended")))
        for first in range(0, len(moves), _CLOCKS_MOVED_AT_ONCE):
            write(*moves[first : first + _CLOCKS_MOVED_AT_ONCE])
        # Nobody could be seen meanwhile. A seat that is locked is being seen or moved for.
        attended = locked(_attended_seats, skip_taken=True)
        Seat.objects.filter(pk__in=attended.values("pk")).update(seen_at=now)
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
        if self.game.number < self.series.most_games or self.may_have_no_shows:
            self.save()
        Seat.objects.filter(game=self.game).update(unsettled=False, seen_at=None)

    @staticmethod
    def note_seen(seat: Seat, now: datetime) -> bool:
        """It takes no lock. False if the seat has been found gone, which only `welcome` undoes."""
        return bool(_attended_seats.filter(pk=seat.pk).update(seen_at=now))

    def note_gone(self, seat: Seat) -> bool:
        """False if its player has been seen since the table was locked."""
        unseen = Seat.objects.filter(pk=seat.pk, seen_at=seat.seen_at)
        seat.is_gone = bool(unseen.update(is_gone=True))
        return seat.is_gone

    def welcome(self, seat: Seat) -> None:
        """Its player has come, or come back."""
        if seat.is_expected or seat.is_gone:
            seat.is_expected, seat.is_gone, seat.seen_at = False, False, seat.seen_at and self.now
            seat.save(update_fields=["is_expected", "is_gone", "seen_at"])

    def stop_expecting(self) -> None:
        """The clock starts, whoever has come."""
        game, has_acted = self.game, {action.seat for action in self._actions}
        game.waits_until = None
        game.save(update_fields=["waits_until"])
        is_live = self.series.time_control.is_live and not game.is_over
        is_first = game.number == 1 and not game.is_over
        for seat in self.seats:
            seat.is_expected, seat.awaited_since = False, seat.awaited_since and self.now
            if is_live and seat.player.is_human:
                seat.seen_at = self.now
            # One who moved while waiting may have given up since, which must abort and not lose.
            if is_first and not (seat.is_out or seat.player.is_bot or seat.number in has_acted):
                seat.last_acted_on_turn = None
            seat.save(update_fields=_SEAT_START)

    def give_back(self, delay: timedelta, delayed: Seat) -> None:
        self.clock = self.clock.given_back(delay, self.now, delayed.number)
        # Seats that share a clock have each been paid for that stretch now.
        for seat in [delayed] if self.game.banks else self.seats:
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
        turn = self.position.turn_number
        played = refereeing.play(self.position, seat, move)
        ends_turn = self.position.turn_number != turn or seat.number not in self.position.to_move
        self._stop_bank(seat, arrived_at or self.now, ends_turn=ends_turn)
        self.welcome(seat)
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

    def time_out(self, seat: Seat, deadline: datetime | None = None) -> None:
        """With no `deadline`, its turn is cut short now."""
        refereeing.time_out(self.position, seat)
        until = deadline or self.now
        self.clock = self.clock.stopped(seat.number, until)
        self._log(seat, Action.Kind.TIMEOUT, until=until)

    def resign(self, seat: Seat, why: Why = RESIGNED) -> None:
        self._result = refereeing.resign(self.position, seat, is_forfeit=why.is_forfeit)
        seat.is_out = True
        self._stop_bank(seat, self.now)
        # No timeout goes before these two, so the resignation tells how long the seat was silent.
        was_silent = why.cause == Cause.LEFT or (why.cause == Cause.OUT_OF_TIME and self.game.banks)
        self._log(seat, Action.Kind.RESIGN, until=self.now if was_silent else None)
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
        # A seat that is as it was is left alone: a courier may have claimed its push meanwhile.
        changed = [
            s for s in self.seats if (s.nonce, s.awaited_since) != self._seats_before[s.number]
        ]
        if game.waits_until and (game.is_over or not self.expected_seats):
            self.stop_expecting()
        is_new_turn = self.position.turn_number != self._turn_before
        self.clock = self.clock.passed_to(
            self.timed_seats(), self.now, is_new_turn=is_new_turn, has_grace=self._awaits_arrival()
        )
        game.state, game.deadline = self.position.dump(), self.clock.deadline
        game.banks = self.clock.stored_banks
        game.amended = game.revision > 0 and not self._actions
        game.revision += 1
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
                bank=self.clock.reading_of(seat.number),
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

    def _stop_bank(self, seat: Seat, at: datetime, *, ends_turn: bool = False) -> None:
        until = self.charged_until(seat, at)
        self.clock = self.clock.stopped(seat.number, until, ends_turn=ends_turn)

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

    def _awaits_arrival(self) -> bool:
        """These games start by themselves, and a person's device needs some seconds to open one."""
        follows_on = bool(self.game.banks) and self.game.number > 1 and not self.series.wait_for_all
        return (self.series.kind == Series.Kind.EVENT or follows_on) and any(
            seat.last_acted_on_turn is None and not seat.strikes
            for seat in self.seats
            if seat.awaited_since and seat.player.is_human
        )

    def _call_player(self, seat: Seat) -> None:
        self._topics.append(seat.player.topic)
        if seat.player.has_callback:
            seat.push_due_at = seat.push_owed_since = self.now
            self._topics.append(PUSHES)

    def _call_bot(self, seat: Seat) -> None:
        seat.bot_due_at = self.now + timedelta(seconds=self.series.bot_pause_seconds)
        if not self.series.bot_pause_seconds:
            nudge("matches.tasks.move_for_bot")
