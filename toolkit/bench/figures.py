"""A bench's figures in words, for the terminal and the report alike."""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from toolkit.bench.folder import Folder
from toolkit.bench.games import Games
from toolkit.bench.standing import Standing
from toolkit.commentary import cost_in_words
from toolkit.duel.evidence import Evidence
from toolkit.duel.tally import Record
from toolkit.scoring import score_interval

OUTCOMES = {1.0: "won", 0.5: "drew", 0.0: "lost"}
UNKNOWN = "–"


class HeadToHead(NamedTuple):
    """From the first one's side."""

    first: str
    second: str
    games: Games
    record: Record
    interval: tuple[float, float]

    def __str__(self) -> str:
        record, (low, high) = self.record, self.interval
        return (
            f"{record.wins} won, {record.draws} drawn, {record.losses} lost:"
            f" {record.score:.0%} ({low:.0%} to {high:.0%})"
        )


def ranked(standings: Iterable[Standing]) -> list[Standing]:
    """By the low end of the interval, as a server's table is. Those with no games come last."""

    def place(standing: Standing) -> tuple[bool, int, int]:
        score = standing.score
        return not score, -score.low if score else 0, standing.timeouts

    return sorted(standings, key=place)


def heads_to_heads(folder: Folder, standings: Iterable[Standing]) -> list[HeadToHead]:
    found = []
    for first, second in combinations(sorted(standing.name for standing in standings), 2):
        if games := folder.meeting(first, second):
            record, evidence = Record(), Evidence()
            for game in games.in_order:
                record.add(game.points)
                if game.number % 2 and (twin := games.by_number.get(game.number + 1)):
                    evidence.add(
                        (game.points + twin.points) / 2, game.fingerprint + twin.fingerprint
                    )
            low, high = evidence.interval
            interval = min(low, record.score), max(high, record.score)
            found.append(HeadToHead(first, second, games, record, interval))
    return found


def columns(standing: Standing) -> dict[str, str]:
    """By heading."""
    score, rate, cost = standing.score, standing.refusal_rate, standing.cost
    return {
        "Rating": str(score.beyond or score.rating) if score else "no games",
        "95% interval": f"{score.low} to {score.high}" if score else UNKNOWN,
        "Games": str(len(standing.games)),
        "Refused": UNKNOWN if rate is None else f"{rate:.1%}",
        "Turns lost": f"{standing.timeouts:,}",
        "Puzzles": _puzzles_solved(standing),
        "Tokens": f"{sum(standing.tokens):,}",
        "Cost": UNKNOWN if cost is None else cost_in_words(cost),
    }


def headings(standings: list[Standing]) -> list[str]:
    """Less those that would say nothing of anyone."""
    is_needed = {
        "Puzzles": any(standing.puzzles for standing in standings),
        "Tokens": any(any(standing.tokens) for standing in standings),
        "Cost": any(standing.cost for standing in standings),
    }
    return [heading for heading in columns(standings[0]) if is_needed.get(heading, True)]


def _puzzles_solved(standing: Standing) -> str:
    solved, asked = sum(standing.puzzles.values()), len(standing.puzzles)
    if not asked:
        return UNKNOWN
    share, low, high = score_interval(solved, 0, asked - solved)
    return f"{share:.0%} of {asked} ({low:.0%} to {high:.0%})"
