"""What raises a flag. Pure functions of a player's latest matches, the newest first.

Each speaks only when the newest match is part of its evidence, so no flag returns without more.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

MATCHES_REMEMBERED = 50
EARLY_TURNS = 5
DECISIVE_MATCHES = 7
EARLY_LOSSES = 4
FEWEST_RATED_MATCHES = 10
# One lucky win is most of a weak player's gain, and proves nothing.
FEWEST_FED_WINS = 3
HOUR = timedelta(hours=1)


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


class Finding(NamedTuple):
    kind: str
    player: str
    other: str | None
    evidence: Sequence[str]
    figures: Mapping[str, int] = {}


Answered = Callable[[datetime, datetime], Collection[str]]
"""The owners against whom the player made a move between two times."""


def findings(
    player: Who, history: Sequence[Played], answered: Answered | None
) -> Iterator[Finding]:
    """`answered` is given only for an agent: a person may well let one game wait."""
    yield from _thrown_games(player, history)
    yield from _losses_fed(player, history)
    yield from _gain_fed(player, history)
    if answered:
        yield from _selective_timeouts(player, history, answered)


def _is_thrown(match: Played) -> bool:
    return match.gave_up_early and not match.answered_nobody


def _thrown_games(player: Who, history: Sequence[Played]) -> Iterator[Finding]:
    decisive = [match for match in history if match.is_decisive and not match.answered_nobody]
    latest = decisive[:DECISIVE_MATCHES]
    thrown = [match.series for match in latest if _is_thrown(match)]
    if _is_thrown(history[0]) and len(thrown) >= EARLY_LOSSES:
        figures = {"losses": len(thrown), "matches": len(latest)}
        yield Finding("thrown", player.player, None, thrown, figures)


def _losses_fed(player: Who, history: Sequence[Played]) -> Iterator[Finding]:
    if not _is_thrown(history[0]):
        return
    for owner in _owners(history[0].lost_to) - {player.owner}:
        fed = [m for m in history if _is_thrown(m) and owner in _owners(m.lost_to)]
        if len(fed) >= EARLY_LOSSES:
            taker = _named(owner, [match.lost_to for match in fed])
            yield Finding("losses", player.player, taker, _ids(fed), {"losses": len(fed)})


def _gain_fed(player: Who, history: Sequence[Played]) -> Iterator[Finding]:
    """What came from one owner, less what went back to it, against all that the player gained."""
    rated = [match for match in history if match.pool and match.pool == history[0].pool]
    if history[0].gain <= 0 or len(rated) < FEWEST_RATED_MATCHES:
        return
    if sum(match.gain for match in rated) <= 0:
        return
    gained = sum(match.gain for match in rated if match.gain > 0)
    for owner in _owners(history[0].beat):
        wins = [match for match in rated if match.gain > 0 and owner in _owners(match.beat)]
        taken = sum(_share_from(owner, match) for match in rated)
        if len(wins) >= FEWEST_FED_WINS and taken > gained / 2:
            giver = _named(owner, [match.beat for match in wins])
            figures = {"points": round(taken), "gained": round(gained), "matches": len(rated)}
            yield Finding("gain", giver, player.player, _ids(wins), figures)


def _selective_timeouts(
    player: Who, history: Sequence[Played], answered: Answered
) -> Iterator[Finding]:
    """An outage is silence towards everyone. So the answers must fall between the timeouts."""
    if history[0].silence is None:
        return
    last = history[0].silence[1]
    silent = [match for match in history if match.silence and match.silence[1] > last - HOUR]
    first = max(min(match.silence[0] for match in silent if match.silence), last - HOUR)
    always_there = set.intersection(*(_owners(match.opponents) for match in silent))
    for owner in always_there & _owners(history[0].lost_to) - {player.owner}:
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
