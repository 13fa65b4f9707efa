"""A game as one line or card of a list, told from one player's side or from nobody's."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import groupby

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

import engine
from accounts.models import Player
from common.db.paging import Page, page_of
from common.db.prepared import Lookup
from matches.listings import NEWEST_FIRST
from matches.models import Game, Seat
from matches.play.time_control import clock_of

MOST_SEATS = max(max(rules.player_counts) for rules in engine.games.values())


@dataclass
class GameRow:
    """Asks the database nothing, given a game from `listed_games`."""

    game: Game
    player: Player | None = None

    @classmethod
    def of_seats(cls, seats: list[Seat], player: Player | None = None) -> "GameRow":
        """For all of a game's seats, read with their players, game and series."""
        row = cls(seats[0].game, player)
        row.seats = seats
        return row

    @property
    def title(self) -> str:
        return _(self.game.series.rules.title)

    @cached_property
    def seats(self) -> list[Seat]:
        return list(self.game.seats.all())

    @property
    def is_pass_and_play(self) -> bool:
        holders = {seat.player for seat in self.seats}
        return len(holders) == 1 and not holders.pop().is_bot

    @property
    def opponents(self) -> list[Player]:
        return [seat.player for seat in self.seats if seat.player != self.player]

    @property
    def awaits_player(self) -> bool:
        return any(seat.awaited_since and seat.player == self.player for seat in self.seats)

    @property
    def expects_player(self) -> bool:
        """Its clock won't start until they have come."""
        return any(seat.is_expected and seat.player == self.player for seat in self.seats)

    @property
    def needs_player(self) -> bool:
        return self.awaits_player or self.expects_player

    @property
    def runs_out_at(self) -> datetime | None:
        """The player's own time if it is running, or how long the game will wait for them."""
        game = self.game
        if self.expects_player:
            return game.waits_until
        clock = clock_of(game.series.time_control, game.deadline, game.banks)
        awaited = (seat for seat in self.seats if seat.awaited_since and seat.player == self.player)
        return min(filter(None, (clock.deadline_of(seat.number) for seat in awaited)), default=None)

    @property
    def player_is_out(self) -> bool:
        return {seat.is_out for seat in self.seats if seat.player == self.player} == {True}

    @property
    def first_placed(self) -> list[Seat]:
        if self.game.status != Game.Status.FINISHED or not self.game.result:
            return []
        return [seat for seat in self.seats if self.game.result["ranks"][seat.number] == 1]

    @property
    def winner(self) -> Seat | None:
        return self.first_placed[0] if len(self.first_placed) == 1 else None

    @property
    def tie(self) -> str:
        """What to call a finished game with no single winner."""
        return _("Drawn") if len(self.first_placed) == len(self.seats) else _("Shared win")

    @property
    def outcome(self) -> str:
        """For the player, of a game that is over: aborted, finished, won, drawn or lost."""
        if not self.first_placed:
            return "aborted"
        if not self.opponents or len(self.opponents) == len(self.seats):
            return "finished"
        if all(seat.player != self.player for seat in self.first_placed):
            return "lost"
        return "won" if self.winner else "drawn"


def most_pressing_rows(player: Player, most: int) -> list[GameRow]:
    """Of their games in play, those that need them come first, and of those the least time left."""
    by_game = groupby(_most_pressing_seats(most)(player.pk), key=lambda seat: seat.game_id)
    return [GameRow.of_seats(list(seats), player) for _id, seats in by_game][:most]


@cache
def _most_pressing_seats(games: int) -> Lookup[Seat]:
    """By a player's id, the seats of at least this many games. The busiest pages ask for it."""

    def query_for(player_id: str) -> QuerySet[Seat]:
        own = Seat.objects.filter(player=player_id)
        seats = Seat.objects.filter(game__in=own.in_play().values("game")).order_by(
            Exists(own.needed().filter(game=OuterRef("game"))).desc(),
            Coalesce("game__deadline", "game__waits_until").asc(nulls_last=True),
            "-game__created_at",
            "game_id",
            "number",
        )
        joined = seats.select_related("player", "game__series").defer("memo", "game__state")
        return joined[: games * MOST_SEATS]

    return Lookup(query_for)


def row_page(
    games: QuerySet[Game], cursor: str | None, size: int, player: Player | None = None
) -> Page[GameRow]:
    page = page_of(games, cursor, by=NEWEST_FIRST, size=size)
    return page.shown_as(lambda game: GameRow(game, player))
