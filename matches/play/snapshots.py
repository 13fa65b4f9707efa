"""A game and its seats as they stood at one instant."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

import engine
from accounts.models import Player
from common.background import heartbeats
from common.db.prepared import Lookup
from common.errors import Refusal, malformed
from matches.access import check_visible, no_such_game
from matches.models import Game, Seat, Series
from matches.play.time_control import SHORTEST_OUTAGE, Banks, Clock, clock_of

_seats_with_game = Lookup(
    lambda game_id: Seat.objects.filter(game=game_id).select_related("player", "game__series")
)


@dataclass
class Snapshot:
    game: Game
    seats: list[Seat]

    @cached_property
    def position(self) -> engine.Game:
        return engine.load(self.game.state)

    @cached_property
    def series(self) -> Series:
        return self.game.series

    @cached_property
    def written_turns(self) -> dict[tuple[object, ...], bytes]:
        """By kind of reader. A move's reply is the very turn that its seat's stream sends next."""
        return {}

    @cached_property
    def clock(self) -> Clock | Banks:
        game = self.game
        return clock_of(self.series.time_control, game.deadline, game.banks, self.timed_seats())

    def timed_seats(self) -> list[int]:
        """Those whose time is running. A house bot's time is ours, so it has no clock."""
        if self.game.waits_until:
            return []
        return [seat.number for seat in self.seats if seat.awaited_since and not seat.player.is_bot]

    def charged_until(self, seat: Seat, moment: datetime) -> datetime:
        """That moment; or, after an outage that the sweep has yet to give back, when it began."""
        if self.clock.spent_by(seat.number, moment) < SHORTEST_OUTAGE:
            return moment
        accounted = self._outages_accounted_until or moment
        return accounted if moment - accounted >= SHORTEST_OUTAGE else moment

    @cached_property
    def _outages_accounted_until(self) -> datetime | None:
        return heartbeats.last_beat(heartbeats.ACCOUNTED)

    @cached_property
    def logged_banks(self) -> list[tuple[int, float | None]]:
        """Each action's seat, and what its bank then held."""
        return list(self.game.actions.values_list("seat", "bank")) if self.game.banks else []

    def banks_after(self, action_count: int) -> list[float | None]:
        """By seat, as each stood after that seat's last action. Empty in a game without banks."""
        latest, full = dict(self.logged_banks[:action_count]), self.series.bank_seconds
        return [bank and latest.get(seat, full) for seat, bank in enumerate(self.game.banks or ())]

    @cached_property
    def series_games(self) -> list[tuple[str, int | None]]:
        """Each game's id and winning side, in order."""
        if self.series.most_games == 1:
            return [(self.game.pk, self.game.winning_side)]
        return list(self.series.games.order_by("number").values_list("pk", "winning_side"))

    @property
    def series_is_over(self) -> bool:
        was_last = self.game.is_over and self.game.number == self.series.most_games
        return was_last or self.series.finished_at is not None

    @property
    def series_is_called_off(self) -> bool:
        """True from the moment of the abort, though the series hears of that a little later."""
        series = self.series
        if series.finished_at:
            return series.called_off
        # Where a pairing or a rating needs a result, the games already finished give one.
        is_scored = (series.kind == Series.Kind.EVENT or series.rated) and self.game.number > 1
        return self.game.status == Game.Status.ABORTED and not is_scored

    @property
    def may_have_no_shows(self) -> bool:
        """In an event, a seat that missed every turn of the first game forfeits the series."""
        is_first = self.series.kind == Series.Kind.EVENT and self.game.number == 1
        return is_first and any(seat.strikes for seat in self.seats)

    @property
    def is_settled(self) -> bool:
        """Over, and with nothing more to learn about what follows it."""
        awaits_verdict = self.may_have_no_shows and not self.series.finished_at
        has_next = len(self.series_games) > self.game.number
        return has_next or (self.series_is_over and not awaits_verdict)

    @property
    def players_may_abort(self) -> bool:
        return (
            not self.game.is_over
            and self.series.kind == Series.Kind.CHALLENGE
            # Aborting a later game would let a series' leader end it, or its loser escape.
            and self.game.number == 1
            and any(seat.last_acted_on_turn is None for seat in self.seats)
        )

    @property
    def expected_seats(self) -> list[Seat]:
        """Those that the clock is waiting for."""
        return [seat for seat in self.seats if seat.is_expected and not seat.is_out]

    @property
    def gone_seats(self) -> list[Seat]:
        """Those still in the game whose players have been away for long enough to forfeit it."""
        return [s for s in self.seats if s.is_gone and not s.is_out and not self.game.is_over]

    def may_claim(self, seat: Seat) -> bool:
        """A game that can still be aborted has hardly begun, so it has no win to claim."""
        others = [each for each in self.gone_seats if each.number != seat.number]
        return bool(others) and not seat.is_out and not self.players_may_abort

    def check_is_on(self) -> None:
        if self.game.is_over:
            raise Refusal(409, "game_over", _("The game is over."))

    def seats_of(self, player: Player | None) -> list[Seat]:
        return [seat for seat in self.seats if player and seat.player_id == player.pk]

    def seat_for(self, player: Player | None, number: int | None = None) -> Seat | None:
        """The seat named; or else the player's that is to move, or their first. None spectates."""
        own = self.seats_of(player)
        if number is None:
            return min(own, key=lambda seat: seat.awaited_since is None, default=None)
        if not 0 <= number < len(self.seats):
            raise malformed(_("seat: this game's seats are 0 to %d.") % (len(self.seats) - 1))
        if self.seats[number] not in own:
            raise Refusal(403, "not_your_seat", _("That seat is somebody else's."))
        return self.seats[number]

    def check_may_see(self, viewer: Player | None) -> None:
        """A public game, and a game's own players, cost no query."""
        if self.series.is_private and not self.seats_of(viewer):
            check_visible(viewer, self.game.pk)

    def own_seat(self, player: Player, number: int | None = None) -> Seat:
        self.check_may_see(player)
        seat = self.seat_for(player, number)
        if seat is None:
            raise Refusal(403, "not_your_seat", _("You are watching this game, not playing it."))
        return seat

    def record(self, after: int = 0, through: int | None = None) -> list[dict[str, Any]]:
        """The actions that follow the first `after`, up to this snapshot's or up to `through`."""
        last = self.game.action_count if through is None else through
        actions = self.game.actions.filter(number__gt=after, number__lte=last)
        return [action.as_json() for action in actions]

    def opening_position(self) -> engine.Game:
        setup = self.position.setup
        return engine.new_game(
            self.series.game_name, setup.players, setup.seed, setup.rules_version, **setup.options
        )

    def position_at(self, action_count: int) -> engine.Game:
        """Rebuilt from the log."""
        position = self.opening_position()
        engine.apply_actions(position, self.record(through=action_count))
        return position


def read_snapshot(game_id: str) -> Snapshot:
    """For the server's own work. It is one statement, so the nonces always match the board."""
    seats = _seats_with_game(game_id)
    if not seats:
        raise no_such_game()
    return Snapshot(seats[0].game, seats)


def access_game(viewer: Player | None, game_id: str) -> Snapshot:
    """The way to read a game for somebody."""
    snapshot = read_snapshot(game_id)
    snapshot.check_may_see(viewer)
    return snapshot
