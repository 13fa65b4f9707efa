"""/tournaments/{id}/screen, for a projector. The server draws each frame, once for all who ask."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.credentials.identity import player_of
from common.background.shared_work import remembered
from matches.pages.rows import GameRow
from tournaments.access import access_tournament
from tournaments.entering.codes import join_url, url_with_code
from tournaments.models import Tournament
from tournaments.pages.wording import round_name
from tournaments.planning.rights import may_run
from tournaments.shared_record import shared_record
from watch.screen import slides
from watch.screen.room import Room

FRAME_SECONDS = 2
ANNOUNCED_FOR_SECONDS = 15 * 60


@require_safe
@never_cache
def screen_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """An open screen asks again with its stamp, and gets the frame alone, or else a 204."""
    me, now = player_of(request), timezone.now()
    event = access_tournament(me, tournament_id)
    shows_code, only = may_run(me, event), request.GET.get("show", "")
    only = only if only in (slides.BOARDS, slides.PAIRINGS, slides.TABLE, slides.PODIUM) else ""
    moment = int(now.timestamp()) // FRAME_SECONDS * FRAME_SECONDS
    key = f"screen:{event.pk}:{event.revision}:{moment}:{get_language()}:{shows_code}:{only}"
    frame = remembered(key, lambda: _frame(event, moment, only, shows_code), 2 * FRAME_SECONDS)
    stamp = sha256(frame.encode()).hexdigest()[:16]
    if "X-Stamp" not in request.headers:
        context = {"event": event, "frame": mark_safe(frame), "stamp": stamp, "now": now}
        return render(request, "watch/screen/page.html", context)
    headers = {"X-Stamp": stamp, "X-Now": now.isoformat()}
    if request.headers["X-Stamp"] == stamp:
        return HttpResponse(status=204, headers=headers)
    return HttpResponse(frame, headers=headers)


def _frame(event: Tournament, moment: int, only: str, shows_code: bool) -> str:
    room = Room(shared_record(event, may_lag=True))
    event, qualifiers = room.event, len(room.record.seeds)
    counts = {
        slides.BOARDS: len(room.on_boards),
        slides.PODIUM: len(room.podium),
        slides.PAIRINGS: len(room.pairings),
        slides.TABLE: len(room.table),
        slides.ENTRANTS: len(room.entrants) if event.is_coming else 0,
    }
    slide = slides.slide_at(moment, slides.slides_for(counts, only))
    rows = slides.rows_on(slide, counts[slide.kind])
    listed: dict[str, Callable[[], object]] = {
        slides.BOARDS: lambda: [GameRow(game) for game in room.boards()],
        slides.PODIUM: lambda: room.podium,
        slides.PAIRINGS: lambda: room.bouts(rows),
        slides.TABLE: lambda: room.table[rows],
        slides.ENTRANTS: lambda: room.entrants[rows],
    }
    latest = None if event.is_over else event.announcements.first()
    is_news = latest and moment - latest.at.timestamp() < ANNOUNCED_FOR_SECONDS
    context = {
        "event": event,
        "room": room,
        "slide": slide,
        "rows": listed[slide.kind](),
        "this_round": round_name(event, max(event.rounds_paired, 1), qualifiers, of_all=True),
        "next_round": round_name(event, event.rounds_paired + 1, qualifiers),
        "announcement": latest if is_news else None,
        "door": _door(event, shows_code) if event.takes_entries else None,
    }
    return render_to_string("watch/screen/frame.html", context)


def _door(event: Tournament, shows_code: bool) -> dict[str, Any]:
    """The way in. A code is its host's to show, and a spectator is not told it."""
    if not event.entry_code:
        address = link = event.url
    else:
        address, link = url_with_code(""), join_url(event) if shows_code else url_with_code("")
    return {
        "address": address.partition("://")[2],
        "link": link,
        "code": event.entry_code if shows_code else "",
    }
