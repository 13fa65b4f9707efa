"""Each game's rules, for people and as text. The words and the pictures are the engine's own."""

from collections.abc import Mapping
from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

import engine
from matches.pages.pictures import rules_or_404, svg_response
from portal.pages.rulebook import rulebook


@require_safe
def rules_index(request: HttpRequest) -> HttpResponse:
    return render(request, "portal/rules_index.html", {"games": engine.games.values()})


@require_safe
def rules_page(request: HttpRequest, game: str) -> HttpResponse:
    rules = rules_or_404(game)
    context = {"rules": rules, "book": rulebook(rules.rules_text())}
    return render(request, "portal/rules.html", context)


@require_safe
def rules_text(request: HttpRequest, game: str) -> HttpResponse:
    text = rules_or_404(game).rules_text()
    return HttpResponse(text, content_type="text/markdown; charset=utf-8")


@require_safe
def illustration(request: HttpRequest, game: str, key: str) -> HttpResponse:
    pictures = _illustrations(rules_or_404(game).name)
    if key not in pictures:
        raise Http404
    return svg_response(pictures[key])


@cache
def _illustrations(game: str) -> Mapping[str, str]:
    rules = engine.games[game]
    return {key: rules.picture(view) for key, view in rules.illustrations().items()}
