"""A game as one line or card of a list, told from one player's side or from nobody's."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.paging import Page, page_of
from matches.listings import NEWEST_FIRST, games_in_play
from matches.models import Game, Seat
from matches.play.time_control import clock_of


@dataclass
class GameRow:
    """Asks the database nothing, given a game from `listed_games`."""

    game: Game
    player: Player | None = None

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
    needed = player.seats.filter(
        Q(awaited_since__isnull=False) | Q(is_expected=True), game=OuterRef("pk"), unsettled=True
    )
    games = games_in_play(player, of=player).order_by(
        Exists(needed).desc(),
        Coalesce("deadline", "waits_until").asc(nulls_last=True),
        "-created_at",
    )
    return [GameRow(game, player) for game in games[:most]]


def row_page(
    games: QuerySet[Game], cursor: str | None, size: int, player: Player | None = None
) -> Page[GameRow]:
    page = page_of(games, cursor, by=NEWEST_FIRST, size=size)
    return page.shown_as(lambda game: GameRow(game, player))
