"""Scores and figures in words, for pages and pictures."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.pools import Pool
from toolkit.exam import Ratings, Score, level_number

LEVEL_WITH_POINTS = 25


def place_in_words(score: Score, ratings: Ratings) -> str:
    if score.beyond:
        return score.beyond.capitalize()
    nearest = min(ratings, key=lambda level: abs(ratings[level] - score.rating))
    if abs(ratings[nearest] - score.rating) <= LEVEL_WITH_POINTS:
        return _("About as strong as level %d") % level_number(nearest)
    below = max((each for each in ratings if ratings[each] < score.rating), key=ratings.__getitem__)
    above = min((each for each in ratings if ratings[each] > score.rating), key=ratings.__getitem__)
    return _("Between levels %(below)d and %(above)d") % {
        "below": level_number(below),
        "above": level_number(above),
    }


def badge_label(pool: Pool) -> str:
    return f"Gridlock · {pool.title.removeprefix('Gridlock ')}"


def games_in_words(count: int) -> str:
    return ngettext("%d game", "%d games", count) % count


def ending_in_words(reason: str) -> str:
    return reason.replace("_", " ").capitalize()


def seconds_in_words(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    if seconds < 0.001:
        return _("under 1 ms")
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:g} s"
