"""What raises a flag. Pure functions of a player's latest matches, the newest first.

Each speaks only when the newest match is part of its evidence, so no flag returns without more.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import comb
from statistics import fmean
from typing import NamedTuple

MATCHES_REMEMBERED = 50
EARLY_TURNS = 5
DECISIVE_MATCHES = 7
EARLY_LOSSES = 4
# Twice the opening, since some events allow a draw only once that is over.
QUICK_DRAW_TURNS = 10
QUICK_DRAWS = 4
FEWEST_RATED_MATCHES = 10
# One lucky win is most of a weak player's gain, and proves nothing.
FEWEST_FED_WINS = 3
FEWEST_SILENT_LOSSES = 3
HOUR = timedelta(hours=1)
# What an honest player would do by chance more often than this is no evidence.
CHANCE = 0.003
# A run of wins needs less, since the ratings that judge it have risen with each of them.
CHANCE_OF_WINS = 0.007
# A player with no history is taken to have had one lapse in ten matches.
PRIOR_LAPSES, PRIOR_MATCHES = 1, 10
# Nobody can make throwing matches look normal by doing it all the time.
WORST_HABIT = 0.25
# Among fewer other owners than this, most of an honest winner's gain may come from one.
CROWD = 8


class Who(NamedTuple):
    player: str
    owner: str
    """The player itself, if it has none."""


@dataclass(frozen=True)
class Played:
    """One match, from one player's side. House bots collude with nobody, so none is named."""

    series: str
    opponents: Sequence[Who]
    beat: Sequence[Who] = ()
    lost_to: Sequence[Who] = ()
    is_decisive: bool = True
    gave_up_early: bool = False
    answered_nobody: bool = False
    silence: tuple[datetime, datetime] | None = None
    """Its first and last timeout, if it forfeited on time or missed half its turns."""
    pool: str = ""
    """Empty unless the match counts for a rating."""
    gain: float = 0
    expected: float = 0.5
    """The score that the ratings predicted, from 0 to 1."""
    was_chosen: bool = True
    """False if the server paired them, on the ladder or in a tournament."""
    thrown_by: Sequence[Who] = ()
    drew_early: bool = False


class Finding(NamedTuple):
    kind: str
    player: str
    other: str | None
    evidence: Sequence[str]
    figures: Mapping[str, int] = {}


Answered = Callable[[datetime, datetime], Collection[str]]
"""The owners against whom the player made a move between two times."""
Field = Callable[[], int]
"""How many other owners the server paired in the newest match's pool, during the history."""


def findings(
    player: Who, history: Sequence[Played], answered: Answered | None, field: Field
) -> Iterator[Finding]:
    """`answered` is given only for an agent: a person may well let one game wait."""
    yield from _thrown_games(player, history)
    yield from _losses_fed(player, history)
    yield from _fed_by_a_team(player, history)
    yield from _gain_fed(player, history, field)
    yield from _arranged_draws(player, history)
    if answered:
        yield from _selective_timeouts(player, history, answered)


def _is_thrown(match: Played) -> bool:
    return match.gave_up_early and not match.answered_nobody


def _chance_of(hits: int, tries: int, rate: float) -> float:
    """Of that many hits or more."""
    return sum(comb(tries, n) * rate**n * (1 - rate) ** (tries - n) for n in range(hits, tries + 1))


def _stands_out(
    lapse: Callable[[Played], object], suspect: Sequence[Played], rest: Sequence[Played]
) -> bool:
    """Whether the suspect matches have more such lapses than its habit in the rest explains."""
    lapses, usual = (sum(bool(lapse(match)) for match in each) for each in (suspect, rest))
    habit = (usual + PRIOR_LAPSES) / (len(rest) + PRIOR_MATCHES)
    return _chance_of(lapses, len(suspect), min(habit, WORST_HABIT)) < CHANCE


def _split(history: Sequence[Played], owner: str) -> tuple[list[Played], list[Played]]:
    """The matches against that owner, and the rest."""
    against = [match for match in history if owner in _owners(match.opponents)]
    return against, [match for match in history if owner not in _owners(match.opponents)]


def _thrown_games(player: Who, history: Sequence[Played]) -> Iterator[Finding]:
    if not _is_thrown(history[0]):
        return
    decisive = [match for match in history if match.is_decisive and not match.answered_nobody]
    latest, earlier = decisive[:DECISIVE_MATCHES], decisive[DECISIVE_MATCHES:]
    thrown = [match.series for match in latest if _is_thrown(match)]
    if len(thrown) >= EARLY_LOSSES and _stands_out(_is_thrown, latest, earlier):
        figures = {"losses": len(thrown), "matches": len(latest)}
        yield Finding("thrown", player.player, None, thrown, figures)


def _losses_fed(player: Who, history: Sequence[Played]) -> Iterator[Finding]:
    if not _is_thrown(history[0]):
        return
    for owner in _owners(history[0].lost_to) - {player.owner}:
        fed = [m for m in history if _is_thrown(m) and owner in _owners(m.lost_to)]
        if len(fed) < EARLY_LOSSES:
            continue
        chosen = sum(match.was_chosen for match in fed)
        if chosen >= EARLY_LOSSES or _stands_out(_is_thrown, *_split(history, owner)):
            taker = _named(owner, [match.lost_to for match in fed])
            yield Finding("losses", player.player, taker, _ids(fed), {"losses": len(fed)})


def _fed_by_a_team(player: Who, history: Sequence[Played]) -> Iterator[Finding]:
    """Only the winner's history shows losses that one owner spreads over several players."""
    if not history[0].was_chosen:
        return
    for owner in _owners(history[0].thrown_by) - {player.owner}:
        fed = [m for m in history if m.was_chosen and owner in _owners(m.thrown_by)]
        team = {each for match in fed for each in match.thrown_by if each.owner == owner}
        if len(fed) >= EARLY_LOSSES and len(team) > 1:
            yield Finding("team", owner, player.player, _ids(fed), {"losses": len(fed)})


def _arranged_draws(player: Who, history: Sequence[Played]) -> Iterator[Finding]:
    if not history[0].drew_early:
        return
    for owner in _owners(history[0].opponents) - {player.owner}:
        against, rest = _split(history, owner)
        drawn = [match for match in against if match.drew_early]
        if len(drawn) < QUICK_DRAWS:
            continue
        chosen = sum(match.was_chosen for match in drawn)
        if chosen >= QUICK_DRAWS or _stands_out(lambda match: match.drew_early, against, rest):
            partner = _named(owner, [match.opponents for match in drawn])
            yield Finding("draws", player.player, partner, _ids(drawn), {"matches": len(drawn)})


def _gain_fed(player: Who, history: Sequence[Played], field: Field) -> Iterator[Finding]:
    """What came from one owner, less what went back to it, against all that the player gained.

    Nobody picks whom the server pairs them with, so those matches are held to a harder test.
    """
    rated = [match for match in history if match.pool and match.pool == history[0].pool]
    if history[0].gain <= 0 or len(rated) < FEWEST_RATED_MATCHES:
        return
    is_up = sum(match.gain for match in rated) > 0
    gained = sum(match.gain for match in rated if match.gain > 0)
    for owner in _owners(history[0].beat):
        met = _split(rated, owner)[0]
        chosen = [match for match in met if match.was_chosen] if history[0].was_chosen else []
        if chosen and _defies_ratings(chosen, owner):
            suspect, least = chosen, 0.0
        elif is_up and _defies_ratings(met, owner) and field() >= CROWD:
            suspect, least = met, gained / 2
        elif is_up:
            suspect, least = chosen, gained / 2
        else:
            continue
        wins = [match for match in suspect if match.gain > 0 and owner in _owners(match.beat)]
        taken = sum(_share_from(owner, match) for match in suspect)
        if len(wins) >= FEWEST_FED_WINS and taken > least:
            giver = _named(owner, [match.beat for match in wins])
            figures = {"points": round(taken), "gained": round(gained), "matches": len(rated)}
            yield Finding("gain", giver, player.player, _ids(wins), figures)


def _defies_ratings(met: Sequence[Played], owner: str) -> bool:
    wins = sum(owner in _owners(match.beat) for match in met)
    return _chance_of(wins, len(met), fmean(match.expected for match in met)) < CHANCE_OF_WINS


def _selective_timeouts(
    player: Who, history: Sequence[Played], answered: Answered
) -> Iterator[Finding]:
    """An outage is silence towards everyone. So the answers must fall between the timeouts."""
    if history[0].silence is None:
        return
    last = history[0].silence[1]
    lately = [match for match in history if match.silence and match.silence[1] > last - HOUR]
    first = max(min(match.silence[0] for match in lately if match.silence), last - HOUR)
    always_there = set.intersection(*(_owners(match.opponents) for match in lately))
    for owner in always_there & _owners(history[0].lost_to) - {player.owner}:
        against, rest = _split(history, owner)
        silent = [match for match in against if match.silence]
        if len(silent) < FEWEST_SILENT_LOSSES:
            continue
        if not _stands_out(lambda match: match.silence, against, rest):
            continue
        if others := set(answered(first, last)) - _owners(history[0].opponents):
            favoured = _named(owner, [match.opponents for match in silent])
            figures = {"matches": len(silent), "others": len(others)}
            yield Finding("timeouts", player.player, favoured, _ids(silent), figures)


def _share_from(owner: str, match: Played) -> float:
    """A change is split among those beaten if it is a gain, and those lost to if not."""
    sources = (match.beat if match.gain > 0 else match.lost_to) or match.opponents
    return match.gain * Counter(each.owner for each in sources)[owner] / max(len(sources), 1)


def _owners(players: Sequence[Who]) -> set[str]:
    return {each.owner for each in players}


def _named(owner: str, groups: Sequence[Sequence[Who]]) -> str:
    """The one player of that owner's who was there; or the owner, if there were several."""
    players = {each.player for group in groups for each in group if each.owner == owner}
    return players.pop() if len(players) == 1 else owner


def _ids(matches: Sequence[Played]) -> list[str]:
    return [match.series for match in matches]
