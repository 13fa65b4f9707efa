"""A bench's results: as JSON, as a table for the terminal, and as files."""

from collections.abc import Sequence

from engine.values import Json
from toolkit.bench.figures import columns, headings, heads_to_heads, ranked
from toolkit.bench.folder import REPORT, RESULTS, Folder
from toolkit.bench.report import report
from toolkit.bench.standing import Standing
from toolkit.duel.saving import write_whole
from toolkit.spreadsheets import as_csv


def as_json(
    folder: Folder, standings: Sequence[Standing], *, puzzles: bool, meetings: bool
) -> Json:
    """In the order in which the entrants were named."""
    entrants = [_entry(each) | (_puzzles(each) if puzzles else {}) for each in standings]
    if not meetings:
        return {"entrants": entrants}
    met = [
        {"a": each.first, "b": each.second, **each.record.as_json(), "interval": [*each.interval]}
        for each in heads_to_heads(folder, standings)
    ]
    return {"entrants": entrants, "roundRobin": met}


def as_text(folder: Folder, standings: Sequence[Standing]) -> str:
    standings = ranked(standings)
    shown = headings(standings)
    rows = [
        ["", *shown],
        *([each.name, *map(columns(each).__getitem__, shown)] for each in standings),
    ]
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ["  ".join([name.ljust(first), *map(str.rjust, cells, rest)]) for name, *cells in rows]
    lines += [
        f"{met.first} against {met.second}: {met}" for met in heads_to_heads(folder, standings)
    ]
    return "\n".join([*lines, f"Report: {folder.path / REPORT}"])


def write_results(folder: Folder) -> None:
    """Of this run's entrants, and of all who have results from an earlier one."""
    standings = ranked(
        each
        for each in folder.standings.values()
        if each.has_results or each.name in folder.enrolled
    )
    write_whole(folder.path / REPORT, report(folder, standings).encode())
    terms = folder.terms
    same = {"game": terms.game, "rulesVersion": terms.rules_version, "scale": terms.scale}
    rows: list[Json] = [
        _entry(each)
        | {"costPerGame": _rounded(each.cost_per_game), "refusalRate": _rounded(each.refusal_rate)}
        | _puzzles(each)
        | same
        for each in standings
    ]
    write_whole(folder.path / RESULTS, as_csv([[*rows[0]], *([*row.values()] for row in rows)]))


def _entry(standing: Standing) -> Json:
    score = standing.score
    return {
        "name": standing.name,
        "rating": score and score.rating,
        "low": score and score.low,
        "high": score and score.high,
        "games": len(standing.games),
        "refusals": standing.refusals,
        "timeouts": standing.timeouts,
        "inputTokens": standing.tokens[0],
        "outputTokens": standing.tokens[1],
        "cost": _rounded(standing.cost),
    }


def _puzzles(standing: Standing) -> Json:
    return {"puzzles": len(standing.puzzles), "puzzlesSolved": sum(standing.puzzles.values())}


def _rounded(amount: float | None) -> float | None:
    return amount and round(amount, 8)
