"""The page on which a puzzle is played. Its board is the game's own script."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

import engine
from accounts.credentials.identity import player_of, player_or_new_guest
from engine.catalogue import rules_of
from puzzles import attempts, stock
from puzzles.shapes import state_of


@require_safe
@never_cache
@ensure_csrf_cookie
def puzzle_page(request: HttpRequest, puzzle_id: str | None = None) -> HttpResponse:
    puzzle = attempts.find_puzzle(puzzle_id) if puzzle_id else attempts.todays_puzzle()
    if puzzle is None:
        return render(request, "puzzles/preparing.html")
    me, form = player_of(request), engine.forms[puzzle.form]
    chosen = request.GET.get("game", "")
    context = {
        "day": puzzle.day,
        "form": form,
        "rules": rules_of(form.game, puzzle.rules_version),
        "forms": [engine.forms[name] for name in stock.FORMS],
        "chosen": chosen if chosen in stock.FORMS else "",
        "board_styles": static(f"{form.game}/board.css"),
        "data": {
            "boardUrl": static(f"{form.game}/board.js"),
            "isStranger": me is None,
            "puzzle": state_of(attempts.attempt_at(puzzle, me), me),
        },
    }
    return render(request, "puzzles/puzzle.html", context)


@require_POST
def become_guest(request: HttpRequest) -> HttpResponse:
    """At a stranger's first move, so that merely looking makes no guest."""
    player_or_new_guest(request)
    return HttpResponse(status=204)


urlpatterns = [
    path("puzzles", puzzle_page, name="puzzles"),
    path("puzzles/guest", become_guest, name="puzzle_guest"),
    path("puzzles/<slug:puzzle_id>", puzzle_page, name="puzzle"),
]
