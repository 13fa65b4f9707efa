"""Finding events, and an event as JSON."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import not_found
from matches.models import Game
from tournaments.access import events_listed_for, events_visible_to
from tournaments.changes import no_such_tournament
from tournaments.entering.check_in import absent
from tournaments.formats.elimination import BOARD_FOR_THIRD, final_round
from tournaments.hosting.comparison import ratings_in
from tournaments.models import Entry, Pairing, Tournament
from tournaments.planning.overruns import time_warning
from tournaments.planning.rights import may_run
from tournaments.running.map_bans import maps_on_offer
from tournaments.shapes import (
    BracketMatch,
    Match,
    RatingInEvent,
    TournamentInFull,
    TournamentSummary,
)
from tournaments.shared_record import shared_record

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


def listed_tournaments(reader: Player | None = None) -> QuerySet[Any]:
    return _as_listed(events_listed_for(reader), reader)


def _as_listed(events: QuerySet[Tournament], reader: Player | None) -> QuerySet[Any]:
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
    running = [
        event
        for event in events.filter(status__in=[*Tournament.RUNNING, Status.PAUSED])[
            :MOST_CONSIDERED
        ]
        if event.is_running or event.joined
    ]
    if not running:
        raise not_found(_("No tournament is open or running. See GET /api/v1/tournaments."))
    return min(  # type: ignore[no-any-return]
        running, key=lambda event: (not event.joined, not _may_enter(event, reader))
    )


def tournament_to_leave(player: Player) -> Tournament:
    """The current one; or, if they are not in that, the soonest that they are in."""
    own = Entry.objects.filter(player=player)
    theirs = Tournament.objects.filter(pk__in=(own.active() | own.waiting()).values("tournament"))
    soonest = list(theirs.exclude(status__in=Tournament.OVER).order_by("starts_at", "id"))
    if not soonest:
        return current_tournament(player)
    return min(soonest, key=lambda event: event.status != Status.OPEN)


def tournament_to_pause(player: Player) -> Tournament:
    """The soonest of theirs in which an entrant can pause, if there is one."""
    theirs = Tournament.objects.filter(entries__player=player, entries__status=Entry.Status.ACTIVE)
    soonest = theirs.exclude(status__in=Tournament.OVER).order_by("starts_at", "id")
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


def summary(event: Any) -> TournamentSummary:
    """Of a row of `listed_tournaments`."""
    return {
        "id": event.pk,
        "name": event.name,
        "url": f"{settings.GRIDLOCK_URL}{event.get_absolute_url()}",
        "game": event.game_name,
        "format": event.format,
        "minutes": event.minutes,
        "status": event.status,
        "note": event.note,
        "warning": time_warning(event, event.entrants) or None,
        "audience": event.audience,
        "rated": event.rated,
        "fee": event.fee,
        "prizes": event.prizes,
        "needsCode": bool(event.entry_code),
        "takesEntries": event.takes_entries and event.entrants < event.capacity,
        "entrants": event.entrants,
        "capacity": event.capacity,
        "joined": event.joined,
        "waitingPlace": event.waiting_place,
        "checkIn": event.check_in,
        "checkInOpen": event.check_in_is_open,
        "checkedIn": event.checked_in,
        "champion": event.champions[0].player.as_json() if event.champions else None,
        "champions": [entry.player.as_json() for entry in event.champions],
        "schedule": {
            "opensAt": event.opens_at,
            "startsAt": event.starts_at,
            "waitsForHost": event.waits_for_host and not event.is_over,
            "rounds": event.rounds_expected(event.entrants),
            "nextRoundAt": None if event.status == Status.PAUSED else event.next_round_at,
            "endsAt": event.ends_at,
            "roundEndsAt": None if event.paused_at else event.round_ends_at,
            "endedAt": event.ended_at,
        },
    }


def in_full(tournament_id: str, reader: Player | None) -> TournamentInFull:
    event = find_listed(tournament_id, reader)
    record = shared_record(event)
    games = games_by_series(Pairing.objects.filter(round__tournament=event))
    last_round = [each.pk for each in record.playoff if each.number == final_round(record.facts)]

    ratings: dict[int, RatingInEvent] = {
        key: {"rating": each.rating, "low": each.low, "high": each.high, "games": each.games}
        for key, each in ratings_in(record).items()
    }

    waiting = event.entries.waiting().select_related("player") if event.is_coming else ()

    def match(pairing: Pairing) -> Match:
        return {
            "matchId": str(pairing.pk),
            "a": record.entries[pairing.a_id].player_id,
            "b": record.entries[pairing.b_id].player_id if pairing.b_id else None,
            "result": pairing.result or None,
            "played": pairing.played,
            "games": [game.id for game in games[pairing.series_id]],
        }

    def in_bracket(pairing: Pairing) -> BracketMatch:
        seeds = [key and record.entries[key].seed for key in (pairing.a_id, pairing.b_id)]
        winner = record.entries[key].player_id if (key := pairing.goes_through) else None
        for_third = pairing.round_id in last_round and pairing.board == BOARD_FOR_THIRD
        return {**match(pairing), "seeds": seeds, "winner": winner, "forThird": for_third}

    return {
        **summary(event),
        "description": event.description,
        "entryCode": (event.entry_code or None) if may_run(reader, event) else None,
        "options": event.options,
        "announcements": [
            {"announcementId": str(each.pk), "text": each.text, "at": each.at}
            for each in (() if reader and reader.is_agent else event.announcements.all())
        ],
        "waiting": [each.player.as_json() for each in waiting],
        "absent": [*absent(event).values_list("player", flat=True)]
        if event.check_in_is_open
        else [],
        "mapBans": event.map_bans,
        "maps": [*maps_on_offer(event)] if event.map_bans else event.maps,
        "bestOf": event.best_of,
        "turnSeconds": event.time_control.turn_seconds,
        "bankSeconds": event.bank_seconds,
        "incrementSeconds": event.increment_seconds,
        "playoffSize": event.playoff_size,
        "rounds": [[*map(match, record.pairings[each.number])] for each in record.table_rounds],
        "rematches": [each.rematches for each in record.table_rounds],
        "standings": [
            {
                "playerId": (entry := record.entries[row.key]).player_id,
                "name": entry.player.name,
                "rank": row.rank,
                "points": row.points,
                "strengthOfSchedule": row.strength_of_schedule,
                "opponentsBuchholz": float(row.opponents_buchholz),
                "figures": {each.key: each.value(row) for each in event.system.figures},
                "status": entry.status,
                "paused": entry.paused,
                "place": entry.place,
                "rating": ratings.get(row.key),
            }
            for row in record.table
        ],
        "crossTable": record.cross_table if event.system.has_cross_table else None,
        "bracket": [[*map(in_bracket, record.pairings[each.number])] for each in record.playoff],
    }


def summary_after_leaving(tournament_id: str, player: Player) -> TournamentSummary:
    """A last look: whoever leaves a private event before its start sees it no more."""
    return summary(_as_listed(Tournament.objects.filter(pk=tournament_id), player).get())


def find_listed(tournament_id: str, reader: Player | None) -> Any:
    if event := _as_listed(events_visible_to(reader), reader).filter(pk=tournament_id).first():
        return event
    raise no_such_tournament()
