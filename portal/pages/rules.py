"""Each game's rules, for people and as text. The words and the pictures are the engine's own."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

import engine
from engine.catalogue import rules_of
from engine.rules import Rules
from matches.pages.pictures import svg_response
from matches.play.turn_forms import whole_number
from portal.pages.rulebook import rulebook


@require_safe
def rules_index(request: HttpRequest) -> HttpResponse:
    return render(request, "portal/rules_index.html", {"games": engine.games.values()})


@require_safe
def rules_page(request: HttpRequest, game: str) -> HttpResponse:
    rules = _version_asked_for(request, game)
    context = {"rules": rules, "book": rulebook(rules.rules_text())}
    return render(request, "portal/rules.html", context)


@require_safe
def rules_text(request: HttpRequest, game: str) -> HttpResponse:
    text = _version_asked_for(request, game).rules_text()
    return HttpResponse(text, content_type="text/markdown; charset=utf-8")


@require_safe
def plain_rules(request: HttpRequest, game: str) -> HttpResponse:
    """The query names the variant, as the last line of a turn's text does."""
    rules = _version_asked_for(request, game)
    usual = rules.variant_of(engine.new_game(game, rules_version=rules.version).view(None))
    asked: dict[str, Any] = {
        name: whole_number(request.GET, name) if isinstance(value, int) else request.GET[name]
        for name, value in usual.items()
        if request.GET.get(name)
    }
    try:
        turn = engine.new_game(game, rules_version=rules.version, **asked).turn(None)
    except ValueError:
        raise Http404 from None
    return HttpResponse(engine.plain_rules(turn), content_type="text/plain; charset=utf-8")


@require_safe
def illustration(request: HttpRequest, game: str, key: str) -> HttpResponse:
    pictures = _illustrations(_version_asked_for(request, game))
    if key not in pictures:
        raise Http404
    return svg_response(pictures[key])


def _version_asked_for(request: HttpRequest, game: str) -> Rules[Any]:
    try:
        return rules_of(game, whole_number(request.GET, "version"))
    except ValueError:
        raise Http404 from None


@cache
def _illustrations(rules: Rules[Any]) -> Mapping[str, str]:
    return {key: rules.picture(view) for key, view in rules.illustrations().items()}
