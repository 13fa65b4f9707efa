"""The list of lessons, and the page on which one is played. Its board is the game's own script."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.http import require_safe

import engine
from matches.pages.pictures import rules_or_404
from portal.learning.chapters import first_stage, lesson_named


@require_safe
def index_page(request: HttpRequest) -> HttpResponse:
    games = [rules for rules in engine.games.values() if rules.lessons()]
    return render(request, "learn/index.html", {"games": games})


@require_safe
def lesson_page(request: HttpRequest, game: str, slug: str | None = None) -> HttpResponse:
    """With no chapter named it is the first, and the browser goes on to where its reader was."""
    rules = rules_or_404(game)
    lessons = rules.lessons()
    if not lessons:
        raise Http404
    lesson = lesson_named(game, slug or lessons[0].slug)
    number = lessons.index(lesson) + 1
    context = {
        "rules": rules,
        "lesson": lesson,
        "number": number,
        "following": next(iter(lessons[number:]), None),
        "board_styles": static(f"{game}/board.css"),
        "data": {
            "game": game,
            "slug": lesson.slug,
            "resumes": slug is None,
            "boardUrl": static(f"{game}/board.js"),
            "stage": first_stage(game, lesson.slug),
        },
    }
    return render(request, "learn/lesson.html", context)
