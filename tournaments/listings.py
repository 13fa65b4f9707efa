"""Finding events, each with what a list shows of it."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import not_found
from matches.models import Game
from tournaments.access import events_listed_for, events_visible_to
from tournaments.changes import no_such_tournament
from tournaments.models import Entry, Pairing, Tournament

LATEST_FIRST = ("starts_at", "id")
MOST_CONSIDERED = 200
Status = Tournament.Status


class GameLine(NamedTuple):
    id: str
    status: str
    winning_side: int | None


def with_head_count(events: QuerySet[Tournament]) -> QuerySet[Any]:
    entries = Entry.objects.filter(tournament=OuterRef("pk")).taking_room()
    heads = entries.values("tournament").annotate(heads=Count("pk")).values("heads")
    return events.annotate(entrants=Coalesce(Subquery(heads), 0))


def listed_tournaments(reader: Player | None) -> QuerySet[Any]:
    return as_listed(events_listed_for(reader), reader)


def as_listed(events: QuerySet[Tournament], reader: Player | None) -> QuerySet[Any]:
    """Each with its number of `entrants`, whether the reader has `joined`, and its `champions`."""
    own = Entry.objects.filter(tournament=OuterRef("pk"), player=reader.pk if reader else "")
    champions = Entry.objects.filter(place=1).select_related("player").order_by("lot", "pk")
    events = events.prefetch_related(Prefetch("entries", champions, "champions"))
    ahead = Entry.objects.filter(
        Q(waiting_since__lt=OuterRef("waiting_since"))
        | Q(waiting_since=OuterRef("waiting_since"), pk__lte=OuterRef("pk")),
        tournament=OuterRef("tournament"),
    )
    place = ahead.values("tournament").annotate(place=Count("pk")).values("place")
    events = events.annotate(
        joined=Exists(own.active()),
        checked_in=Exists(own.concerned().filter(checked_in_at__isnull=False)),
        waiting_place=Subquery(own.waiting().annotate(at=Subquery(place)).values("at")),
    )
    return with_head_count(events)


def current_tournament(reader: Player | None) -> Tournament:
    """The soonest open event that the reader may enter; or else one that is running."""
    events = listed_tournaments(reader).prefetch_related(None).order_by("starts_at", "id")
    events = events.filter(Q(is_hosted=False) | Q(joined=True))
    for event in events.filter(status=Status.OPEN)[:MOST_CONSIDERED]:
        if event.joined or _may_enter(event, reader):
            return event  # type: ignore[no-any-return]
    under_way = events.filter(status__in=[*Tournament.RUNNING, Status.PAUSED])[:MOST_CONSIDERED]
    running = [event for event in under_way if event.is_running or event.joined]
    if not running:
        raise not_found(_("No tournament is open or running. See GET /api/v1/tournaments."))
    return min(  # type: ignore[no-any-return]
        running, key=lambda event: (not event.joined, not _may_enter(event, reader))
    )


def tournament_to_leave(player: Player) -> Tournament:
    """The current one; or, if they are not in that, the soonest that they are in."""
    own = Entry.objects.filter(player=player)
    theirs = Tournament.objects.filter(pk__in=own.in_or_waiting().values("tournament"))
    soonest = list(theirs.not_over().order_by("starts_at", "id"))
    if not soonest:
        return current_tournament(player)
    return min(soonest, key=lambda event: event.status != Status.OPEN)


def tournament_to_pause(player: Player) -> Tournament:
    """The soonest of theirs in which an entrant can pause, if there is one."""
    theirs = Tournament.objects.filter(entries__player=player, entries__status=Entry.Status.ACTIVE)
    soonest = theirs.not_over().order_by("starts_at", "id")
    found = next((event for event in soonest if event.system.is_continuous), None)
    return found or tournament_to_leave(player)


def _may_enter(event: Any, reader: Player | None) -> bool:
    is_welcome = reader is None or reader.is_guest or event.admits(reader)
    has_room = event.entrants < event.capacity
    if event.audience == Tournament.Audience.HOUSE_BOTS or event.entry_code:
        return False
    return bool(is_welcome and has_room and event.takes_entries)


def games_by_series(pairings: QuerySet[Pairing]) -> dict[str | None, list[GameLine]]:
    """Of an event that the reader may see."""
    games = Game.objects.filter(series__in=pairings.values("series")).order_by("number")
    found = defaultdict[str | None, list[GameLine]](list)
    for series_id, *line in games.values_list("series", "pk", "status", "winning_side"):
        found[series_id].append(GameLine._make(line))
    return found


def find_listed(tournament_id: str, reader: Player | None) -> Any:
    if event := as_listed(events_visible_to(reader), reader).filter(pk=tournament_id).first():
        return event
    raise no_such_tournament()
