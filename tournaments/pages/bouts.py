"""Matches and the bracket, ready for their templates."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator

from tournaments.formats.elimination import BOARD_FOR_THIRD
from tournaments.listings import GameLine, games_by_series
from tournaments.models import Entry, Pairing
from tournaments.pages.wording import map_names, stage_name
from tournaments.record import Record
from tournaments.rules.bracket import bracket_rounds, opening_seeds

Games = Mapping[str | None, list[GameLine]]
MOST_ROUNDS_DRAWN = 5
BOUTS_ON_A_PAGE = 24


@dataclass
class Side:
    entry: Entry | None
    wins: int | None = None
    won: bool = False
    lost: bool = False
    is_vacant: bool = False
    """Nobody will fill this place in the bracket."""


@dataclass
class Bout:
    """A pairing, or a place in the bracket that awaits one."""

    sides: tuple[Side, Side]
    pairing: Pairing | None
    games: list[GameLine]
    is_bye: bool = False
    is_walkover: bool = False
    """A bye that comes of the opponent's being out, or of a match with no winner."""

    @property
    def live_game(self) -> GameLine | None:
        return next((game for game in self.games if game.status == "active"), None)


def bout_of(pairing: Pairing, record: Record, games: Games, *, is_playoff: bool = False) -> Bout:
    played = games[pairing.series_id]
    winner = {"1-0": pairing.a_id, "0-1": pairing.b_id}.get(pairing.result)
    if is_playoff:
        winner = pairing.goes_through

    def side(number: int, key: int | None) -> Side:
        wins = sum(game.winning_side == number for game in played) if played else None
        won = key is not None and key == winner
        lost = not won and (winner is not None or pairing.result == Pairing.Outcome.BOTH_LOST)
        return Side(record.entries.get(key or 0), wins, won, lost)

    return Bout((side(0, pairing.a_id), side(1, pairing.b_id)), pairing, played, not pairing.b_id)


def bracket_of(record: Record, games: Games) -> list[tuple[str, list[Bout]]]:
    """Every round's name and bouts, with those who are through already in their next places."""
    seeds, paired = record.seeds, record.playoff
    depth = bracket_rounds(len(seeds))
    bouts = [
        Bout((Side(seeds[high - 1]), Side(seeds[low - 1] if low else None)), None, [], not low)
        for high, low in opening_seeds(len(seeds))
    ]
    columns = []
    for index in range(depth):
        if index < len(paired):
            for pairing in record.pairings[paired[index].number]:
                bout = bout_of(pairing, record, games, is_playoff=True)
                bout.is_walkover = bout.is_bye and index > 0
                if pairing.board <= len(bouts):  # The match for third stands apart.
                    bouts[pairing.board - 1] = bout
        columns.append((stage_name(depth - index), bouts))
        if record.tournament.is_over and index >= len(paired):
            break  # It stopped before this round, so nobody went further.
        is_fixed = index + 1 < len(paired)
        through = [Side(None, is_vacant=True) if is_fixed else _through(bout) for bout in bouts]
        bouts = [Bout(sides, None, []) for sides in zip(through[::2], through[1::2], strict=False)]
    return columns[min(rounds_not_drawn(record), len(columns) - 1) :]


def rounds_not_drawn(record: Record) -> int:
    """A large bracket's first rounds are listed, a page at a time."""
    return max(bracket_rounds(len(record.seeds)) - MOST_ROUNDS_DRAWN, 0)


def bout_for_third(record: Record, games: Games) -> Bout | None:
    pairing = record.in_last_round(BOARD_FOR_THIRD)
    return bout_of(pairing, record, games, is_playoff=True) if pairing else None


def page_of_bouts(record: Record, own: set[int], asked: str, number: str | None) -> dict[str, Any]:
    """One page of one round, with the reader's own matches first."""
    rounds = [*record.table_rounds, *record.playoff[: rounds_not_drawn(record)]]
    if not rounds:
        return {}
    shown = next((each for each in rounds if str(each.number) == asked), rounds[-1])
    event, pairings = record.tournament, record.pairings[shown.number]
    maps = map_names(event)
    if event.system.is_continuous:
        # The latest first, and those in play before them.
        pairings = sorted(pairings, key=lambda p: (bool(p.result) or event.is_over, -p.board))
        rounds, maps = [], []
    pairings = sorted(pairings, key=lambda p: own.isdisjoint((p.a_id, p.b_id)))
    page = Paginator(pairings, BOUTS_ON_A_PAGE).get_page(number)
    games = games_by_series(Pairing.objects.filter(pk__in=[each.pk for each in page]))
    return {
        "rounds": rounds,
        "shown": shown,
        "shown_map": not event.map_bans and maps and maps[(shown.number - 1) % len(maps)],
        "bouts": [bout_of(p, record, games, is_playoff=shown.is_playoff) for p in page],
        "bouts_page": page,
    }


def _through(bout: Bout) -> Side:
    """The place in the next round that this bout fills."""
    if bout.pairing and bout.pairing.result:
        winner = next((side.entry for side in bout.sides if side.won), None)
    elif bout.is_bye:
        winner = bout.sides[0].entry
    else:
        return Side(None, is_vacant=all(side.is_vacant for side in bout.sides))
    return Side(winner) if winner and winner.is_active else Side(None, is_vacant=True)
