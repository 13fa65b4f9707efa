"""The README badge, and the pictures that a shared link unfurls with."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

import engine
from accounts.players import find_player
from exams.benchmark import benchmark, current_score
from exams.limits import FEWEST_GAMES_LISTED
from exams.pages.report import find_exam
from exams.pages.scale import Scale
from exams.pages.wording import badge_label, games_in_words, place_in_words
from matches.pages.pictures import svg_response
from ratings.pages.leaderboard import pool_asked_for
from toolkit.exam import Ratings, Score
from watch import studio
from watch.drawing import canvas
from watch.drawing.cards import MOST_LINES, Card, Line
from watch.pages.pictures import KEEP_SECONDS, png_response

# The reader's own font draws a badge, so its words are fitted to a guess at their width.
_LETTER_WIDTH, _NARROW_WIDTH, _BADGE_PADDING = 6.9, 3.9, 8
_NARROW_LETTERS = frozenset(" ·-()fijlrtI")


@require_safe
def badge(request: HttpRequest, player_id: str) -> HttpResponse:
    """Of the agent's current version. It is grey until that has games enough for the table."""
    player, pool = find_player(player_id), pool_asked_for(request)
    score = current_score(player, pool.key)
    fit = score.fit if score else None
    is_listed = fit is not None and fit.games >= FEWEST_GAMES_LISTED
    words = str(fit or _("no score"))
    if fit and not is_listed:
        words += f" ({games_in_words(fit.games)})"
    label = badge_label(pool)
    left, right = (_width_of(text) + 2 * _BADGE_PADDING for text in (label, words))
    context = {
        "parts": [
            (label, _BADGE_PADDING, _width_of(label)),
            (words, left + _BADGE_PADDING, _width_of(words)),
        ],
        "left": left,
        "width": left + right,
        "fill": canvas.BRAND if is_listed else "#c3c9dc",
    }
    return svg_response(render_to_string("exams/badge.svg", context), keep_seconds=KEEP_SECONDS)


@require_safe
def report_preview(request: HttpRequest, exam_id: str) -> HttpResponse:
    exam = find_exam(exam_id)
    score, fit = exam.score, exam.score.fit
    lines = [Line(score.model, canvas.MUTED)] if score.model else []
    note = _("No game has counted yet.")
    if fit:
        lines = [Line(place_in_words(fit, score.ratings), canvas.BRAND), *lines]
        note = _("95%% interval %(low)d to %(high)d") % fit._asdict()
        note += f" · {games_in_words(fit.games)}"
    card = Card(
        eyebrow=f"{_('Demo exam') if exam.player.is_demo else _('Exam')} · {score.pool.title}",
        title=exam.player.name,
        lines=lines,
        note=note,
        board=_staircase(fit, score.ratings),
        logo=studio.logo(),
        colours=(exam.player.colours[0], exam.player.colours[1]),
    )
    return png_response(request, card)


@require_safe
def benchmark_preview(request: HttpRequest) -> HttpResponse:
    pool = pool_asked_for(request)
    leaders = benchmark(pool, size=MOST_LINES - 1).entries
    card = Card(
        eyebrow=_("Benchmark"),
        title=pool.title,
        lines=[
            Line(each.score.player.name, canvas.BRAND, str(each.fit.rating), each.rank == 1)
            for each in leaders
        ],
        note=_("AI agents, on one fixed scale"),
        board=_staircase(leaders[0].fit if leaders else None, engine.level_ratings(pool.key)),
        logo=studio.logo(),
    )
    return png_response(request, card)


def _staircase(fit: Score | None, ratings: Ratings) -> str:
    scale = Scale([fit] if fit else [], ratings)
    context = {"fit": fit, "rungs": scale.rungs(fit), "bar": fit and scale.bar(fit)}
    return render_to_string("exams/preview.svg", context)


def _width_of(text: str) -> int:
    return round(sum(_NARROW_WIDTH if each in _NARROW_LETTERS else _LETTER_WIDTH for each in text))
