"""An exam's report. Its score, and all that explains it, pools every exam of the same version."""

from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import find_player
from common.db.paging import page_of
from exams.benchmark import current_score, is_hosted
from exams.limits import FEWEST_GAMES_LISTED
from exams.models import Exam, Score
from exams.pages.scale import Scale
from exams.pages.wording import badge_label, ending_in_words, games_in_words, place_in_words
from exams.replies import measures_in, url_of
from exams.running.controls import no_such_exam
from exams.totals import POINTS, Totals, records_in, summed
from ratings.pages.leaderboard import pool_asked_for
from toolkit.exam import level_number
from watch.templatetags.previews import tags_of

ROWS_SHOWN = 20


class Record(NamedTuple):
    label: str
    won: int
    drawn: int
    lost: int

    @property
    def won_share(self) -> str:
        return self._share(self.won)

    @property
    def unbeaten_share(self) -> str:
        return self._share(self.won + self.drawn)

    def _share(self, games: int) -> str:
        return f"{games / max(self.won + self.drawn + self.lost, 1):.1%}"


@require_safe
def report_page(request: HttpRequest, exam_id: str) -> HttpResponse:
    exam = find_exam(exam_id)
    context = _context(request, exam) | _for_sharing(exam)
    return render(request, "exams/report.html", context)


@require_safe
@never_cache
def live_part(request: HttpRequest, exam_id: str) -> HttpResponse:
    """What changes as it runs. It is empty, and costs one query, if `?revision=` is the latest."""
    exam = find_exam(exam_id)
    if request.GET.get("revision") == str(exam.revision):
        return HttpResponse(status=204)
    return render(request, "exams/report_live.html", _context(request, exam))


@require_safe
def current_report(request: HttpRequest, player_id: str) -> HttpResponse:
    """Where a badge leads, whichever version it is showing by then."""
    player, pool = find_player(player_id), pool_asked_for(request)
    score = current_score(player, pool.key) or player.scores.filter(game=pool.key).last()
    return redirect(score) if score else redirect("player", player.username)


def find_exam(exam_id: str) -> Exam:
    exams = Exam.objects.select_related("score", "player__owner", "player__hosting")
    if exam := exams.filter(pk=exam_id).first():
        return exam
    raise no_such_exam()


def _context(request: HttpRequest, exam: Exam) -> dict[str, Any]:
    score, fit = exam.score, exam.score.fit
    scale = Scale([fit] if fit else [], score.ratings)
    maps = _map_labels(score)
    return {
        "exam": exam,
        "player": exam.player,
        "score": score,
        "fit": fit,
        "place": fit and place_in_words(fit, score.ratings),
        "rungs": scale.rungs(fit),
        "bar": fit and scale.bar(fit),
        "is_hosted": is_hosted(exam.player),
        "games_to_be_listed": max(FEWEST_GAMES_LISTED - score.games, 0),
        "record": _overall(score.totals),
        "splits": _splits(score, maps),
        "measures": measures_in(score.totals),
        "games": [
            (each, level_number(each.level), maps.get(each.map), ending_in_words(each.ending))
            for each in exam.games.all()
        ],
        **_other_exams(score, request.GET.get("exams")),
        **_versions(score, request.GET.get("versions")),
    }


def _for_sharing(exam: Exam) -> dict[str, Any]:
    score, player = exam.score, exam.player
    badge, link = (
        f"{reverse(name, args=[player.pk])}?game={score.game}"
        for name in ("exam_badge", "current_exam")
    )
    site, title = settings.GRIDLOCK_URL, f"{player.name} · {score.pool.title}"
    about = _("An exam against Gridlock's house levels.")
    if fit := score.fit:
        title = f"{title}: {fit}"
        about = f"{place_in_words(fit, score.ratings)} · {games_in_words(fit.games)}. {about}"
    picture = f"{reverse('exam_preview', args=[exam.pk])}?games={score.games}"
    return {
        "preview": tags_of(title, about, picture, exam.get_absolute_url()),
        "url": url_of(exam),
        "badge": badge,
        "snippet": f"[![{badge_label(score.pool)}]({site}{badge})]({site}{link})",
    }


def _overall(totals: Totals) -> Record:
    counts = summed(totals.get("seats", {}).values())
    return Record("", *(counts.get(result, 0) for result in POINTS))


def _map_labels(score: Score) -> dict[str, str]:
    options = score.pool.rules.options
    return {c.key: _(c.label) for option in options if option.name == "map" for c in option.choices}


def _splits(score: Score, maps: dict[str, str]) -> list[tuple[str, list[Record]]]:
    levels = {level: _("Level %d") % level_number(level) for level in score.levels}
    endings = {each: ending_in_words(each) for each in score.totals.get("endings", ())}
    tables = [
        (_("Opponent"), "levels", levels),
        (_("Map"), "maps", maps),
        (_("Seat"), "seats", {"0": _("First"), "1": _("Second")}),
        (_("Ending"), "endings", endings),
    ]
    return [
        (heading, [Record(labels.get(value, value), **counts) for value, counts in found.items()])
        for heading, by, labels in tables
        if (found := records_in(score.totals, by))
    ]


def _other_exams(score: Score, cursor: str | None) -> dict[str, Any]:
    page = page_of(score.exams.all(), cursor, ("started_at", "id"), ROWS_SHOWN)
    return {"exams": [(each, _overall(each.totals)) for each in page.rows], "exams_page": page}


def _versions(score: Score, cursor: str | None) -> dict[str, Any]:
    """Those of another scale are listed, but have no place on this one's drawing."""
    examined = Score.objects.filter(player=score.player_id, game=score.game, games__gt=0)
    page = page_of(examined.defer("totals"), cursor, size=ROWS_SHOWN)
    comparable = {
        each.pk: fit
        for each in page.rows
        if (fit := each.fit)
        and (each.rules_version, each.scale) == (score.rules_version, score.scale)
    }
    scale = Scale([*comparable.values()], score.ratings)
    return {
        "versions": [
            (each, scale.bar(comparable[each.pk]) if each.pk in comparable else None)
            for each in page.rows
        ],
        "version_rungs": scale.rungs(),
        "versions_examined": examined.count(),
        "versions_page": page,
    }
