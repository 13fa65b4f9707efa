"""Starting a match, and going from one of its games to the next."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, TypeVar

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

import engine
from accounts.models import Agent, Player
from accounts.notices import notify
from common.db.locks import locked
from matches.models import Action, Ending, Game, GameEnded, Seat, Series
from matches.play.causes import NO_SHOW, Cause
from matches.play.snapshots import Snapshot
from matches.play.table import Table
from matches.play.time_control import full_banks
from matches.setup.listeners import leave_word
from matches.setup.terms import Entrant, first_game_options
from matches.tallies import add_to_tallies

Item = TypeVar("Item")

# Where one player holds several seats, a repeated move must not pass for the next seat's.
_NONCES_PER_SHARED_SEAT = 100_000

LIVE_GAME_WAITS = timedelta(hours=1)
SLOW_GAME_WAITS = timedelta(weeks=1)
LATER_GAME_WAITS = timedelta(minutes=1)

seating = Signal()
"""Sent with a `series` and a new game's unsaved `seats`, for a later app to note their ratings."""


@transaction.atomic
def start_series(
    entrants: Sequence[Entrant], rules_version: int | None = None, **fields: Any
) -> Snapshot:
    """Seats the entrants in the order given. `fields` are the series' own, its terms among them.

    Every game of it is played by that version of the rules, or else by today's latest.
    """
    series = Series.objects.create(**fields)
    sides = [(side, entrant.player) for side, entrant in enumerate(entrants)]
    return _start_game(series, 1, sides, first_game_options(series, entrants), rules_version)


def drawn_by_lot(entrants: Sequence[Entrant]) -> list[Entrant]:
    return secrets.SystemRandom().sample(entrants, len(entrants))


def with_seats_swapped(by_seat: Sequence[Item]) -> list[Item]:
    """Whoever was second starts."""
    return [*by_seat[1:], by_seat[0]]


def wins_by_side(snapshot: Snapshot) -> list[int]:
    winners = [side for _game_id, side in snapshot.series_games]
    return [winners.count(side) for side in range(len(snapshot.seats))]


def winning_side(series: Series) -> int | None:
    """Of a finished match. None if it is level, or if every side forfeited."""
    winners = list(series.games.values_list("winning_side", flat=True))
    sides = [side for side in range(series.players) if side not in series.forfeited_by]
    most = max(map(winners.count, sides), default=0)
    leaders = [side for side in sides if winners.count(side) == most]
    return leaders[0] if len(leaders) == 1 else None


@transaction.atomic
def settle_game(game_id: str) -> None:
    """Starts the next game of an ended game's series, or finishes the series. Safe to run twice."""
    series = locked(Series.objects.filter(games=game_id)).get()
    if not GameEnded.objects.filter(game=game_id).delete()[0]:
        return
    # Locked, so that a guest who is signing up is in the next game as who they have become.
    ended = Table.lock(game_id)
    notify((seat.player for seat in ended.seats), "game_over", gameId=game_id)
    if series.finished_at:
        pass  # It was called off.
    elif absent := _no_shows(ended):
        series.forfeited_by, series.no_show = sorted(absent), True
        _log_no_shows(ended, absent)
        _finish(series)
    elif series.forfeited_by or is_decided(ended):
        series.called_off = ended.series_is_called_off
        _finish(series)
    else:
        seats = with_seats_swapped(ended.seats)
        options = ended.position.next_options([seat.number for seat in seats])
        sides = [(seat.side, seat.player) for seat in seats]
        _start_game(series, ended.game.number + 1, sides, options, ended.position.rules_version)
    ended.settle()
    add_to_tallies(game_id)  # Last, since all of a house bot's games wait for its one row.


def is_decided(ended: Snapshot) -> bool:
    second, first = sorted(wins_by_side(ended))[-2:]
    games_left = max(ended.series.best_of - ended.game.number, 0)
    aborted = ended.game.status == Game.Status.ABORTED
    is_out_of_time = any(each["cause"] == Cause.TIME_UP for each in ended.game.endings)
    is_last = aborted or is_out_of_time or ended.game.number == ended.series.most_games
    return is_last or first - second > games_left


def _no_shows(ended: Snapshot) -> set[int]:
    """In an event, the sides that timed out every turn of the first game."""
    game = ended.game
    if not ended.may_have_no_shows or ended.series.forfeited_by:
        return set()
    if game.result["reason"] in ("resignation", "agreement", "aborted"):
        return set()  # It was cut short, and one missed turn proves nothing.
    acts = set(game.actions.order_by().values_list("seat", "kind").distinct())
    return {
        seat.side
        for seat in ended.seats
        if (seat.number, Action.Kind.TIMEOUT) in acts
        and (seat.number, Action.Kind.MOVE) not in acts
    }


def _log_no_shows(ended: Table, sides: set[int]) -> None:
    """A seat that lost the game itself as a no-show has its ending already."""
    logged = {each["seat"] for each in ended.game.endings if each["cause"] == Cause.NO_SHOW}
    for seat in ended.seats:
        if seat.side in sides and seat.number not in logged:
            ended.log_ending(Ending.Kind.FORFEIT, NO_SHOW, seat)


def _finish(series: Series) -> None:
    series.finished_at = timezone.now()
    series.save(update_fields=["finished_at", "forfeited_by", "no_show", "called_off"])
    leave_word(series)


def _start_game(
    series: Series,
    number: int,
    sides: Sequence[tuple[int, Player]],
    options: dict[str, Any],
    rules_version: int | None,
) -> Snapshot:
    seed = secrets.token_hex(16)
    if in_turn := series.options_in_turn:
        options = options | in_turn[(number - 1) % len(in_turn)]
    position = engine.new_game(series.game_name, len(sides), seed, rules_version, **options)
    return open_game(series, number, sides, position)


def open_game(
    series: Series,
    number: int,
    sides: Sequence[tuple[int, Player]],
    position: engine.Game,
    led_by: Sequence[Action] = (),
) -> Snapshot:
    """`sides` go by seat. `led_by` are the actions that the position has had already."""
    game = Game(series=series, number=number)
    players = [player for _side, player in sides]
    game.banks = full_banks(series.time_control, [not player.is_bot for player in players])
    if series.wait_for_all:
        first_waits = SLOW_GAME_WAITS if series.time_control.is_slow else LIVE_GAME_WAITS
        game.waits_until = timezone.now() + (first_waits if number == 1 else LATER_GAME_WAITS)
    agents = Agent.objects.filter(pk__in=[player.pk for player in players if player.is_agent])
    versions = dict(agents.values_list("pk", "version"))
    seats = [
        Seat(
            game=game,
            number=seat,
            side=side,
            player=player,
            version=versions.get(player.pk, ""),
            is_expected=series.wait_for_all and not player.is_bot,
            nonce=1 + _NONCES_PER_SHARED_SEAT * players[:seat].count(player),
        )
        for seat, (side, player) in enumerate(sides)
    ]
    seating.send(Seat, series=series, seats=seats)
    return Table.open(game, seats, position, led_by)
