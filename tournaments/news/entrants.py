"""What is next for one player in each of their events.

It costs one query for a player who has entered nothing, and reads no event's table.
"""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import OuterRef, Q, Subquery
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from matches.models import Seat
from tournaments.entering.entries import may_come_back
from tournaments.models import Announcement, Entry, Pairing, Tournament
from tournaments.news.item import News
from tournaments.news.rounds import in_running_event
from tournaments.news.start import before_the_start, turned_away
from tournaments.pages.entry_wording import as_sentence, fee_in_words, joined, removal_in_words
from tournaments.shapes import EventNews

MOST_EVENTS = 5
ENDING_IS_NEWS_FOR = timedelta(days=1)
Status = Tournament.Status


def news_for(player: Player) -> list[EventNews]:
    """Running events come first."""
    # Most players have entered nothing, and the query below is slow to build.
    if not Entry.objects.filter(player=player).exists():
        return []
    lately = timezone.now() - ENDING_IS_NEWS_FOR
    # Somebody may first look for a cancelled event on the day for which it was planned.
    is_recent = Q(tournament__ended_at__gt=lately) | Q(tournament__starts_at__gt=lately)
    said = Announcement.objects.filter(tournament=OuterRef("tournament"))[:1]
    entries = (
        Entry.objects.filter(Q(tournament__ended_at=None) | is_recent, player=player)
        .concerned()
        .select_related("tournament", "player")
        .annotate(said_id=Subquery(said.values("pk")), said=Subquery(said.values("text")))
        .annotate(said_at=Subquery(said.values("at")))
    )
    shown = sorted(entries, key=_urgency)[:MOST_EVENTS]
    seats = []
    if any(entry.is_active and entry.tournament.is_running for entry in shown):
        seats = list(player.seats.in_play().select_related("game").defer("game__state"))
    return [_as_json(entry, _news_of(entry, seats), seats) for entry in shown]


def news_on_page(request: HttpRequest, player: Player) -> list[EventNews]:
    """Read once, however many parts of the page show it."""
    if "event_news" not in vars(request):
        vars(request)["event_news"] = news_for(player)
    return list(vars(request)["event_news"])


def _urgency(entry: Entry) -> tuple[bool, datetime]:
    is_past = entry.tournament.is_over or not entry.is_in_or_waiting
    return is_past, entry.tournament.starts_at


def _as_json(entry: Any, news: News, seats: list[Seat]) -> EventNews:
    seat = news.seat
    is_pressing = news.may_check_in or news.state in ("starting", "playing", "waiting", "paused")
    has_gone = entry.status == Entry.Status.WITHDRAWN or removal_in_words(entry)
    # An agent is given no announcement, which might find its way into a prompt.
    is_told = entry.said and not entry.player.is_agent and not has_gone
    if is_told and entry.tournament.ended_at:
        is_told = entry.said_at > entry.tournament.ended_at
    # A notice that was put away comes back when it has something else to say.
    notice = f"{entry.pk}-{news.state}-{entry.changed_at.timestamp():.0f}"
    return {
        "tournamentId": entry.tournament_id,
        "name": entry.tournament.name,
        "state": news.state,
        "message": news.message,
        "startsAt": news.starts_at,
        "endsAt": news.ends_at,
        "mayCheckIn": news.may_check_in,
        "mapsToBan": [{"map": key, "label": label} for key, label in news.maps_to_ban.items()],
        "announcement": {"announcementId": str(entry.said_id), "text": entry.said}
        if is_told
        else None,
        "noticeId": None if is_pressing else notice,
        "game": {
            "gameId": seat.game_id,
            "number": seat.game.number,
            "hasMoved": seat.last_acted_on_turn is not None,
            "otherGameIds": sorted({each.game_id for each in seats} - {seat.game_id}),
        }
        if seat
        else None,
    }


def _news_of(entry: Entry, seats: list[Seat]) -> News:
    event = entry.tournament
    if event.status == Status.CANCELLED:
        why, fee = as_sentence(event.note), fee_in_words(event, entry)
        return News("cancelled", joined(_("It was cancelled."), why, fee))
    if removal := removal_in_words(entry):
        return News("removed", joined(_("You are out."), removal))
    if entry.left_because:
        return turned_away(entry)
    if event.is_over:
        own = _final_place(entry)
        return News("finished", joined(_("It has finished."), as_sentence(event.note), own))
    if not entry.is_in_or_waiting:
        return News("out", _absence(entry))
    return in_running_event(entry, seats) if event.is_running else before_the_start(entry)


def _final_place(entry: Entry) -> str:
    if entry.place:
        return joined(_how_a_draw_went(entry), _("Your place: %d.") % entry.place)
    if not entry.is_active:
        return _absence(entry)
    return _("You have no place, because both sides lost your last match.") if entry.seed else ""


def _how_a_draw_went(entry: Entry) -> str:
    """Without these words, a drawn final would seem to have been lost for no reason."""
    theirs = Pairing.objects.of(entry).filter(round__is_playoff=True)
    last = theirs.order_by("-pk").first() if entry.seed else None
    is_drawn = last is not None and last.result == Pairing.Outcome.DRAW
    return _("Your last match was drawn, so it went to the higher seed.") if is_drawn else ""


def _absence(entry: Entry) -> str:
    if entry.status == Entry.Status.NO_SHOW:
        why = _("You were withdrawn, because you made no move in your game.")
    else:
        why = _("You are no longer in it.")  # They left, or were taken out while suspended.
    way_back = _("You can come back on its page.") if may_come_back(entry.tournament, entry) else ""
    return joined(why, way_back)
