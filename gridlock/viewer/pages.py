"""The viewer's routes. The page's scripts ask for what they would ask a server for."""

from functools import lru_cache
from typing import cast

from django.conf import settings
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.i18n import JavaScriptCatalog
from django.views.static import serve

import engine
from engine.values import Json
from gridlock.defaults import ASSETS
from gridlock.viewer.playback import Playback
from gridlock.viewer.records import Record
from gridlock.viewer.shelf import Entry, NoReplay, Shelf
from toolkit.commentary import total_usage
from toolkit.hindsight import ALL, Viewpoint
from toolkit.shapes import Usage

RUN_LENGTH = 32
GAMES_ON_A_PAGE = 100
_STATIC = ASSETS / "static"
_TEXT = "text/plain; charset=utf-8"


def index(request: HttpRequest) -> HttpResponse:
    shelf = _shelf()
    if len(shelf.entries) == 1 and not shelf.complaints:
        return redirect("/games/1")
    winner = request.GET.get("winner", "")
    entries = [entry for entry in shelf.entries if winner in ("", entry.winner)]
    page = Paginator(entries, GAMES_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "winner": winner, "complaints": shelf.complaints[:20]}
    return render(request, "viewer/index.html", context)


def game(request: HttpRequest, number: int) -> HttpResponse:
    try:
        playback = _playback(number)
    except NoReplay as fault:
        context = {"entry": _entry(number), "fault": fault}
        return render(request, "viewer/damaged.html", context, status=422)
    record, name = playback.record, playback.rules.name
    has_3d = all((_STATIC / file).exists() for file in (f"{name}/scene.js", "vendor/three"))
    at = min(_count(request, "at"), playback.count) if "at" in request.GET else None
    data: Json = {
        # Games are asked for by their place on the shelf, since two files may share an id.
        "turn": {**playback.last_turn(), "gameId": str(number)},
        "ownSeats": [],
        "boardUrl": f"/static/{name}/board.js",
        "sceneUrl": f"/static/{name}/scene.js" if has_3d else None,
        "opensFlat": True,
        "replay": {"at": at, "view": _viewpoint(request, playback), "play": False, "until": None},
        "runLength": RUN_LENGTH,
        "serverTime": 0,
    }
    details = {"seat", "timeout", "resign", "opening", "usage", "seconds", "refusals"}
    page = {
        "game": {"pk": number},
        "entry": _entry(number),
        "has_next": number < len(_shelf().entries),
        "has_others": len(_shelf().entries) > 1,
        "rules": playback.rules,
        "seats": [{"number": player.seat, "player": player} for player in record.seats],
        "board_styles": f"/static/{name}/board.css",
        "reasoning": "now" if any(action.reasoning for action in record.actions) else None,
        "data": data,
        "efforts": {
            "actions": [action.model_dump(include=details) for action in record.actions],
            "totals": [_totals(record, player.seat) for player in record.seats],
        },
    }
    return render(request, "viewer/game.html", page)


def part_of_game(request: HttpRequest, number: int, part: str) -> HttpResponse:
    playback = _opened(number)
    match part:
        case "state":
            return JsonResponse({**playback.last_turn(), "gameId": str(number)})
        case "positions":
            first = _count(request, "at") // RUN_LENGTH * RUN_LENGTH
            run = playback.positions(first, RUN_LENGTH, _viewpoint(request, playback))
            return JsonResponse({"positions": run})
        case "history":
            return JsonResponse({"history": playback.history(_viewpoint(request, playback))})
        case "leads":
            return JsonResponse(playback.leads())
        case "reasoning":
            after = _count(request, "after")
            said = [
                {"actionCount": at, "seat": action.seat, "reasoning": action.reasoning}
                for at, action in enumerate(playback.record.actions, 1)
                if action.reasoning and after < at <= after + RUN_LENGTH
            ]
            return JsonResponse({"actions": said})
        case "replay":
            return HttpResponse(_entry(number).saved, content_type="application/json")
    raise Http404


def turn_sent(request: HttpRequest, number: int, action: int, form: str) -> HttpResponse:
    playback = _opened(number)
    if not 1 <= action <= playback.count:
        raise Http404
    turn = playback.turn_before(action)
    if form == "txt":
        return HttpResponse(engine.text(turn), content_type=_TEXT)
    return JsonResponse(turn)


def rules(request: HttpRequest, name: str) -> HttpResponse:
    try:
        found = engine.new_game(name, rules_version=_count(request, "version") or None).rules
    except ValueError:
        raise Http404 from None
    return HttpResponse(found.rules_file.read_text(encoding="utf-8"), content_type=_TEXT)


def _totals(record: Record, seat: int) -> Json:
    own = [action for action in record.actions if action.seat == seat]
    timed = [action.seconds for action in own if action.seconds is not None]
    return {
        "refusals": sum(action.refusals for action in own),
        "timeouts": sum(action.timeout for action in own),
        "seconds": sum(timed) if timed else None,
        "usage": total_usage(cast("Usage | None", action.usage) for action in own),
    }


def _shelf() -> Shelf:
    return cast("Shelf", getattr(settings, "GRIDLOCK_SHELF"))  # noqa: B009


def _entry(number: int) -> Entry:
    if not 1 <= number <= len(_shelf().entries):
        raise Http404
    return _shelf().entries[number - 1]


@lru_cache(maxsize=4)
def _playback(number: int) -> Playback:
    return Playback(_entry(number).record, _entry(number).memos)


def _opened(number: int) -> Playback:
    try:
        return _playback(number)
    except NoReplay:
        raise Http404 from None


def _count(request: HttpRequest, name: str) -> int:
    text = request.GET.get(name, "0")
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise BadRequest
    return int(text)


def _viewpoint(request: HttpRequest, playback: Playback) -> Viewpoint:
    asked = request.GET.get("view")
    if asked in [str(player.seat) for player in playback.record.seats]:
        return int(str(asked))
    return ALL if asked == ALL else None


urlpatterns = [
    path("", index),
    path("games/<int:number>", game),
    path("games/<int:number>/turns/<int:action>.<slug:form>", turn_sent),
    path("api/v1/games/<int:number>/<slug:part>", part_of_game),
    path("rules/<slug:name>", rules, name="rules"),
    path("translations.js", JavaScriptCatalog.as_view()),
    path("static/<path:path>", serve, {"document_root": _STATIC}),
]
