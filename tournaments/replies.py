"""An event as the API gives it."""

from typing import Any

from accounts.models import Player
from matches.models import Game
from tournaments.entering.check_in import absent
from tournaments.formats.elimination import BOARD_FOR_THIRD
from tournaments.hosting.comparison import ratings_in
from tournaments.listings import as_listed, find_listed, games_by_series
from tournaments.models import Pairing, Tournament
from tournaments.planning.overruns import time_warning
from tournaments.planning.rights import may_run
from tournaments.record import Record
from tournaments.running.map_bans import maps_on_offer
from tournaments.shapes import (
    BracketMatch,
    Match,
    RatingInEvent,
    TournamentInFull,
    TournamentSummary,
    TournamentTables,
)
from tournaments.shared_record import is_shared, once_for, shared_record


def summary(event: Any) -> TournamentSummary:
    """Of a row of `listings.as_listed`."""
    return {
        "id": event.pk,
        "name": event.name,
        "url": event.url,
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
            "nextRoundAt": None
            if event.status == Tournament.Status.PAUSED
            else event.next_round_at,
            "endsAt": event.ends_at,
            "roundEndsAt": None if event.paused_at else event.round_ends_at,
            "endedAt": event.ended_at,
        },
    }


def summary_of(tournament_id: str, reader: Player) -> TournamentSummary:
    return summary(find_listed(tournament_id, reader))


def in_full(tournament_id: str, reader: Player | None) -> TournamentInFull:
    event = find_listed(tournament_id, reader)
    record = shared_record(event)
    # A match's next game makes no new revision.
    in_play = Game.objects.filter(
        series__pairing__round__tournament=event, series__pairing__result=""
    )
    waiting = event.entries.waiting().select_related("player") if event.is_coming else ()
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
        **once_for(record, _tables, stamp=in_play.count() if is_shared(record) else 0),
    }


def _tables(record: Record) -> TournamentTables:
    event = record.tournament
    games = games_by_series(Pairing.objects.filter(round__tournament=event))
    for_third = record.in_last_round(BOARD_FOR_THIRD)
    ratings: dict[int, RatingInEvent] = {
        key: {"rating": each.rating, "low": each.low, "high": each.high, "games": each.games}
        for key, each in ratings_in(record).items()
    }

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
        return {
            **match(pairing),
            "seeds": seeds,
            "winner": winner,
            "forThird": pairing == for_third,
        }

    return {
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
    return summary(as_listed(Tournament.objects.filter(pk=tournament_id), player).get())
