"""Which format and clock fit the time that a host has, and how much play they give."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _

import engine
from common.errors import Refusal
from matches.pages.wording import control_in_words
from matches.play.time_control import TimeControl
from tournaments.formats import FORMATS
from tournaments.formats.interface import Format, Outlook, Plan
from tournaments.models import Tournament

GAMES = {
    name: form for name, form in engine.forms.items() if 2 in engine.games[form.game].player_counts
}
CLOCKS = (120, 90, 60, 45, 30, 20, 15, 10, 5)
BREAK_SECONDS = 60
SAMPLE_GAMES = 3
# These three are guesses at how a beginner plays, and have not been measured.
SHARE_OF_CLOCK_USED = 1 / 3
EASY_SECONDS_A_MOVE = 30
BRISK_SECONDS_A_MOVE = 15
# With fewer games than this for everybody, it is better to do without rounds.
ENOUGH_GAMES = 3


class Length(NamedTuple):
    turns: int
    moves: int


@cache
def sampled_lengths(game_name: str) -> list[Length]:
    """Of a few games of random moves. A turn may have several moves."""
    form, lengths = GAMES[game_name], []
    for seed in range(SAMPLE_GAMES):
        game, moves = engine.new_game(form.game, 2, str(seed), **form.options), 0
        choose = engine.bot(engine.BOT_LEVELS[0], seed=seed)
        while game.to_move:
            game.play(game.to_move[0], choose(game.turn(game.to_move[0])))
            moves += 1
        lengths.append(Length(game.turn_number, moves))
    return lengths


def length_of(game_name: str) -> Length:
    """The mean of the samples."""
    turns, moves = zip(*sampled_lengths(game_name), strict=True)
    return Length(sum(turns) // SAMPLE_GAMES, sum(moves) // SAMPLE_GAMES)


@dataclass(frozen=True)
class Fit:
    """One way to spend the time."""

    game_name: str
    system: Format
    control: TimeControl
    entrants: int
    minutes: int | None
    best_of: int = 1

    @property
    def outlook(self) -> Outlook:
        return self.system.outlook(Plan(), self.entrants)

    @property
    def match_seconds(self) -> float:
        """A bank is counted whole, so that a round's end leaves no time to stall for."""
        longest = self.control.longest_game(length_of(self.game_name).turns)
        return self.best_of * longest * (1 if self.control.bank_seconds else SHARE_OF_CLOCK_USED)

    @property
    def minutes_needed(self) -> int:
        """With no rounds, the time for one match."""
        rounds = self.outlook.rounds
        return ceil((rounds * self.match_seconds + (rounds - 1) * BREAK_SECONDS) / 60)

    @property
    def is_possible(self) -> bool:
        if self.entrants > self.system.most_entrants:
            return False
        if self.minutes is None:
            return not self.system.is_continuous
        return self.minutes_needed <= self.minutes

    @property
    def games_each(self) -> tuple[int, int]:
        """The fewest and the most. A match may end as soon as one side can't be caught."""
        fewest, most = self.outlook.fewest_matches, self.outlook.most_matches
        if fewest is None or most is None:
            fewest = most = int((self.minutes or 0) * 60 // self.match_seconds)
        return fewest * (self.best_of // 2 + 1), most * self.best_of


def best_fit(
    game_name: str,
    entrants: int,
    minutes: int | None,
    *,
    format_name: str = "",
    control: TimeControl | None = None,
    best_of: int = 1,
) -> Fit:
    """The format that gives everybody most games, at the easiest clock at which it fits."""
    clocks = [control] if control else [*map(TimeControl, _usual_clocks(game_name))]
    systems = [FORMATS[format_name]] if format_name else FORMATS.values()
    fits = [
        Fit(game_name, system, clock, entrants, minutes, best_of)
        for system in systems
        for clock in clocks
    ]
    if possible := [each for each in fits if each.is_possible]:
        return max(possible, key=_merit)
    raise Refusal(400, "impossible_plan", _why_not(min(fits, key=lambda f: f.minutes_needed)))


def check_fits(event: Tournament, entrants: int | None) -> None:
    """With no head count they may be agents, whose pace is unknown, so only the clock is judged."""
    longest_turn = event.time_control.longest_turn
    if event.minutes and longest_turn > 60 * event.minutes:
        message = _(
            "One turn may take %d s, which is longer than the event. Allow more time, or choose a "
            "faster clock."
        )
        raise Refusal(400, "impossible_plan", message % longest_turn)
    if entrants and not (fit := fit_of(event, entrants)).is_possible:
        raise Refusal(400, "impossible_plan", _why_not(fit))


def fit_of(event: Tournament, entrants: int) -> Fit:
    return Fit(
        event.form.name, event.system, event.time_control, entrants, event.minutes, event.best_of
    )


def _usual_clocks(game_name: str) -> Iterator[int]:
    """From easy to brisk. A turn of several moves needs longer, but not in proportion."""
    length = length_of(game_name)
    scale = (length.moves / length.turns) ** 0.5
    for clock in CLOCKS:
        if BRISK_SECONDS_A_MOVE <= round(clock / scale / 5) * 5 <= EASY_SECONDS_A_MOVE:
            yield clock


def _merit(fit: Fit) -> tuple[bool, bool, int, int]:
    ease = fit.control.longest_turn
    if fit.system.is_continuous:
        return False, True, min(fit.games_each[0], ENOUGH_GAMES), ease
    matches = fit.outlook.fewest_matches or 0
    return matches >= min(ENOUGH_GAMES, fit.entrants - 1), False, matches, ease


def _why_not(shortest: Fit) -> str:
    figures = {
        "format": shortest.system.title,
        "most": shortest.system.most_entrants,
        "entrants": shortest.entrants,
        "clock": shortest.control.turn_seconds,
        "bank": control_in_words(shortest.control),
        "needed": shortest.minutes_needed,
        "minutes": shortest.minutes,
    }
    if shortest.entrants > shortest.system.most_entrants:
        return _("%(format)s takes %(most)d entrants at most. Choose another format.") % figures
    if shortest.minutes is None:
        return _("%(format)s runs for a set time. Say how many minutes there are.") % figures
    if shortest.control.bank_seconds:
        sentence = _(
            "With %(bank)s, this may take %(needed)d minutes, and you have %(minutes)d. Allow more "
            "time, or choose another format or a faster clock."
        )
    elif shortest.outlook.rounds == 1:
        sentence = _(
            "One match takes about %(needed)d minutes at %(clock)d s a turn, and you have "
            "%(minutes)d. Allow more time, or choose a shorter turn."
        )
    else:
        sentence = _(
            "%(format)s for %(entrants)d takes about %(needed)d minutes at %(clock)d s a turn, and "
            "you have %(minutes)d. Allow more time, or choose another format or a shorter turn."
        )
    return sentence % figures
