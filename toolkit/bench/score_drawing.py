"""Scores with their error bars among the levels, as one SVG to set in a page.

Positions across are percentages, so the drawing fills any width while its words keep their size.
"""

from collections.abc import Mapping
from html import escape

from toolkit.exam import Axis, Ratings, Score, axis_for, level_number, level_title

MOST_NAME_CHARACTERS = 28
"""As many as fit beside a score on a phone."""
_TOP, _ROW, _FOOT = 44, 50, 26
_ACCENT = "var(--accent, #3c6700)"


def score_drawing(scores: Mapping[str, Score], ratings: Ratings) -> str:
    """A row for each name, in order. It takes the page's text colour and its `--accent`."""
    axis, foot = axis_for([*scores.values()], ratings), _TOP + _ROW * len(scores)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" class="score-drawing" width="100%"'
        f' height="{foot + _FOOT}" role="group" fill="currentColor" font-size="14"'
        ' aria-label="Ratings with their 95% intervals, among the house levels">',
        '<g aria-hidden="true" font-size="12" text-anchor="middle">',
        '<text x="50%" y="13" opacity="0.75">House levels</text>',
        *(_rung(level, rating, axis, foot) for level, rating in ratings.items()),
        f'<line x2="100%" y1="{foot}" y2="{foot}" stroke="currentColor" opacity="0.35"/>',
        *(
            f'<text x="{axis.at(tick)}" y="{foot + 18}" opacity="0.75">{tick}</text>'
            for tick in axis.ticks()
        ),
        "</g>",
        *(_row(*row, axis, _TOP + _ROW * index) for index, row in enumerate(scores.items())),
        "</svg>",
    ]
    return "".join(parts)


def _rung(level: str, rating: float, axis: Axis, foot: int) -> str:
    x = axis.at(rating)
    return (
        f"<g><title>{level_title(level).capitalize()}: {rating:.0f}</title>"
        f'<text x="{x}" y="31" font-weight="700">{level_number(level)}</text>'
        f'<line x1="{x}" x2="{x}" y1="37" y2="{foot}" stroke="currentColor" opacity="0.16"/></g>'
    )


def _row(name: str, score: Score, axis: Axis, top: int) -> str:
    words, bar = top + 16, top + 32
    name = "".join(letter if letter.isprintable() else " " for letter in name)
    label = f'<text y="{words}" font-weight="600">{escape(_shortened(name))}</text>'
    low, high = axis.at(score.low), axis.at(score.high)
    # An end that runs off the drawing has no cap, so that it doesn't pass for the interval's end.
    caps = "".join(
        f'<line x1="{axis.at(end)}" x2="{axis.at(end)}" y1="{bar - 6}" y2="{bar + 6}"/>'
        for end in (score.low, score.high)
        if axis.least <= end <= axis.most
    )
    return (
        f"<g><title>{escape(name)}: {score.rating}, from {score.low} to {score.high},"
        f" in {score.games} games</title>{label}"
        f'<text x="100%" y="{words}" text-anchor="end">{score}</text>'
        f'<g stroke="{_ACCENT}" stroke-width="2.5" stroke-linecap="round">'
        f'<line x1="{low}" x2="{high}" y1="{bar}" y2="{bar}"/>{caps}</g>'
        f'<circle cx="{axis.at(score.rating)}" cy="{bar}" r="5" fill="{_ACCENT}"/></g>'
    )


def _shortened(name: str) -> str:
    """Models' names often differ only at their ends, so the middle is what goes."""
    if len(name) <= MOST_NAME_CHARACTERS:
        return name
    half = MOST_NAME_CHARACTERS // 2
    return f"{name[: half - 1]}…{name[-half:]}"
