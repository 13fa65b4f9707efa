"""When in a turn each kind falls due. It reads no clock and no database."""

from datetime import datetime, timedelta

from notifications.models import Kind

GRACE = timedelta(seconds=2)
"""For a page that is just opening, or a player who answers at once."""
LONGEST_UNSEEN = timedelta(hours=1)
EARLIEST_WARNING = timedelta(hours=12)
# In a shorter turn, the warning would come on the heels of the first push.
SHORTEST_WARNED_TURN = timedelta(seconds=30)


def falls_due(kind: str, began_at: datetime, deadline: datetime | None) -> datetime | None:
    """None if such a turn has no notification of this kind."""
    if kind not in (Kind.LOW_CLOCK, Kind.TURN_MAIL, Kind.DEADLINE_MAIL):
        return began_at + GRACE
    if deadline is None or (whole := deadline - began_at) < SHORTEST_WARNED_TURN:
        return None
    if kind == Kind.TURN_MAIL:
        return began_at + min(whole / 4, LONGEST_UNSEEN)
    return deadline - min(whole / 3, EARLIEST_WARNING)
