"""report.html: one file, with no script, that asks nothing of any server."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from html import escape
from pathlib import Path

import engine
from toolkit.bench.cost_drawing import Point, cost_drawing
from toolkit.bench.figures import OUTCOMES, columns, headings, heads_to_heads
from toolkit.bench.folder import Folder
from toolkit.bench.games import Games
from toolkit.bench.score_drawing import score_drawing
from toolkit.bench.standing import HOUSE, Standing, outcomes_of
from toolkit.commentary import cost_in_words
from toolkit.exam import Outcome, level_title

_STYLES = Path(__file__).with_name("report.css")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def report(folder: Folder, standings: list[Standing]) -> str:
    """The standings come best first."""
    terms, title = folder.terms, escape(engine.forms[folder.terms.game].title)
    rungs = ", ".join(f"{level_title(level)} is {at}" for level, at in folder.ratings.items())
    scores = {each.name: score for each in standings if (score := each.score)}
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{title} · Gridlock bench</title>
<style>{_STYLES.read_text(encoding="utf-8")}</style>
<main>
<header>
<p class="brand">Gridlock bench</p>
<h1>{title}</h1>
<p class="note">Rules version {terms.rules_version} · scale {terms.scale}
· seed {escape(terms.seed)}</p>
</header>
<section>
<h2>Ratings</h2>
{score_drawing(scores, folder.ratings) if scores else "<p>No game has been finished yet.</p>"}
<p class="note">Each bar is a 95% interval, from games against the house levels nearest the
entrant's strength. Where two bars overlap much, these games don't tell the two apart.
On this scale {rungs}.</p>
</section>
{_results(standings)}
{_costs(folder, standings)}
{_meetings(folder, standings)}
{_replays(folder, standings)}
</main>
</html>
"""


def _results(standings: list[Standing]) -> str:
    shown = headings(standings)
    rows = [
        [_placed(place, each.name), *map(columns(each).__getitem__, shown)]
        for place, each in enumerate(standings, 1)
    ]
    note = (
        "In order of the interval's low end. Refused is the share of answers that were no valid"
        " move. A turn is lost by three refusals running, a crash or the clock."
    )
    if "Tokens" in shown or "Cost" in shown:
        note += " Tokens and cost are all that was spent, on unfinished games too."
    table = _table(["Entrant", *shown], rows, "results")
    return f'<section><h2>Results</h2>{table}<p class="note">{note}</p></section>'


def _costs(folder: Folder, standings: list[Standing]) -> str:
    """By tokens if nobody has a price, and not at all if nobody used any."""
    measures: list[tuple[str, Callable[[Standing], float | None], Callable[[float], str]]] = [
        ("cost", lambda each: each.cost_per_game, cost_in_words),
        ("tokens", lambda each: each.tokens_per_game, "{:,.0f}".format),
    ]
    for unit, measure, written in measures:
        points = [
            Point(place, each.name, score, amount)
            for place, each in enumerate(standings, 1)
            if (score := each.score) and (amount := measure(each))
        ]
        if not points:
            continue
        key = "".join(
            f'<li>{_placed(place, name)} <span class="note">{written(amount)}</span></li>'
            for place, name, _score, amount in points
        )
        left_out = "Entrants for whom it is zero or unknown are left out."
        return (
            f"<section><h2>Rating against {unit}</h2>"
            f"{cost_drawing(points, folder.ratings, f'{unit} per game', written)}"
            f'<ul class="key">{key}</ul>'
            f'<p class="note">{left_out if len(points) < len(standings) else ""}</p></section>'
        )
    return ""


def _meetings(folder: Folder, standings: list[Standing]) -> str:
    parts = [
        _details(
            f"<b>{escape(met.first)}</b> against <b>{escape(met.second)}</b>",
            str(met),
            _games(folder, met.games),
        )
        for met in heads_to_heads(folder, standings)
    ]
    note = "From the side of the first named, with a 95% interval. These games move no rating."
    heading = f'<h2>Against each other</h2><p class="note">{note}</p>'
    return f"<section>{heading}{''.join(parts)}</section>" if parts else ""


def _replays(folder: Folder, standings: list[Standing]) -> str:
    parts = []
    for standing in (standing for standing in standings if standing.games):
        games = standing.games.in_order
        counts = Counter(outcomes_of(games))
        records = [
            [level_title(level), *(str(counts[Outcome(level, points)]) for points in OUTCOMES)]
            for level in sorted({each.level for each in counts}, key=folder.ratings.__getitem__)
        ]
        distinct = len({game.fingerprint for game in games})
        parts.append(
            _details(
                f"<b>{escape(standing.name)}</b>",
                f"{len(games)} played, {distinct} distinct",
                _table(["Against", "Won", "Drawn", "Lost"], records, "levels")
                + _games(folder, standing.games),
            )
        )
    note = (
        "To step through the games on a board, with each move's reasoning, run"
        " <code>gridlock view replays</code> in this report's folder."
    )
    heading = f'<h2>Every game</h2><p class="note">{note}</p>'
    return f"<section>{heading}{''.join(parts)}</section>" if parts else ""


def _games(folder: Folder, games: Games) -> str:
    lines = []
    for game in games.in_order:
        path, opponent = game.path.relative_to(folder.path).as_posix(), game.opponent
        if opponent.endswith(HOUSE):
            opponent = level_title(opponent.removesuffix(HOUSE))
        facts = [f"seat {game.seat}", game.map, f"ending: {game.ending.replace('_', ' ')}"]
        facts += [f"{game.refusals} refused"] * bool(game.refusals)
        lines.append(
            f'<li><a href="{escape(path)}">Game {game.number}</a>'
            f' <span><b class="{OUTCOMES[game.points]}">{OUTCOMES[game.points]}</b> against'
            f' {escape(opponent)} <span class="note">· {escape(" · ".join(filter(None, facts)))}'
            f"</span></span> <code>gridlock view {escape(path)}</code></li>"
        )
    return f'<ul class="games">{"".join(lines)}</ul>'


def _details(summary: str, note: str, body: str) -> str:
    return f'<details><summary>{summary} <span class="note">{note}</span></summary>{body}</details>'


def _placed(place: int, name: str) -> str:
    return f'<span class="place">{place}</span> {escape(name)}'


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]], kind: str) -> str:
    """The cells are markup. Each carries its heading, which a phone shows beside it."""
    head = "".join(f'<th scope="col">{title}</th>' for title in titles)
    body = "".join(
        f'<tr><th scope="row">{first}</th>'
        + "".join(
            f'<td data-heading="{title}">{cell}</td>'
            for title, cell in zip(titles[1:], cells, strict=True)
        )
        + "</tr>"
        for first, *cells in rows
    )
    return f'<table class="{kind}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
