"""How many rounds, for how long, and when again."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from tournaments.rules.bracket import bracket_rounds

DAY = timedelta(days=1)


def usual_rounds(entrants: int) -> int:
    return min(bracket_rounds(entrants) + 1, max(entrants - 1, 0))


def late_entry_is_open(rounds_paired: int, rounds: int) -> bool:
    return 2 * rounds_paired < rounds


def running_time(
    *, rounds: int, qualifiers: int, best_of: int, game: timedelta, rest: timedelta
) -> timedelta:
    """If every round has a match that goes the distance, and each game of it lasts `game`."""
    knockouts = bracket_rounds(qualifiers)
    games = rounds * best_of + knockouts * (best_of + 1)
    return games * game + max(rounds + knockouts - 1, 0) * rest


def next_start(first: datetime, every: timedelta, zone: ZoneInfo, after: datetime) -> datetime:
    """Days and weeks keep the time on the zone's clocks. Hours are real hours."""
    origin = first.astimezone(zone if every >= DAY else UTC)
    steps = max((after - first) // every - 1, 1)
    while (start := (origin + steps * every).astimezone(UTC)) <= after:
        steps += 1
    return start


def opening_for(
    start: datetime, like: tuple[datetime, datetime], every: timedelta, zone: ZoneInfo
) -> datetime:
    """When entry opens for a repeat, given an earlier opening and start. It keeps its time too."""
    opened, started = like
    on_the_clocks = (opened.astimezone(zone) + round((start - started) / DAY) * DAY).astimezone(UTC)
    # An opening in an hour that the clocks skip could be pushed up to the start.
    return on_the_clocks if every >= DAY and on_the_clocks < start else start - (started - opened)
