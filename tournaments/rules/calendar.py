"""How long an event takes, and when it comes again."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)


def running_time(
    *, table_rounds: int, bracket_rounds: int, best_of: int, game: timedelta, rest: timedelta
) -> timedelta:
    """If every round has a match that goes the distance, and each game of it lasts `game`."""
    games = table_rounds * best_of + bracket_rounds * (best_of + 1)
    return games * game + max(table_rounds + bracket_rounds - 1, 0) * rest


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
