"""Whose bot moves next. Each player has a share of the bots: one turn at a time, by rotation.

An owner's agents have one share between them, and so does a game between house bots.
"""

import time
from contextlib import suppress
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import OuterRef, Subquery, TextField, Value
from django.db.models.functions import Coalesce, Concat
from django.utils import timezone
from redis import RedisError

from accounts.models import Player
from common.background.due import LEASE
from matches.bots.turns import take_bot_turn
from matches.models import Seat

# People go first, but only by so many seconds, so that nobody waits for ever.
SECONDS_BEHIND = {"person": 0, "guest": 0, "agent": 5, "house": 15}
_RESTS_KEPT_SECONDS = 600


class Turn(NamedTuple):
    share: str
    seat_id: int


def next_turns() -> list[Turn]:
    """The longest due turn of each share, the most deserving first."""
    players = Seat.objects.filter(game=OuterRef("game"), is_out=False)
    controller = Coalesce("player__owner", "player", output_field=TextField())
    shares = (
        players.exclude(player__kind=Player.Kind.BOT)
        .order_by("-player__kind", "number")  # A person, then a guest, then an agent.
        .values(name=Concat("player__kind", Value(":"), controller, output_field=TextField()))
    )
    due = Seat.objects.filter(bot_due_at__lte=timezone.now()).annotate(share=Subquery(shares[:1]))
    rows = due.order_by("-bot_due_at").values_list("share", "game", "pk", "bot_due_at")
    longest = {share or f"house:{game}": (pk, at.timestamp()) for share, game, pk, at in rows if at}
    rests = {}
    with suppress(RedisError):
        rests = cache.get_many([f"bots:rest:{share}" for share in longest])

    def place(share: str) -> float:
        since: float = max(longest[share][1], rests.get(f"bots:rest:{share}", 0))
        return since + SECONDS_BEHIND[share.partition(":")[0]]

    return [Turn(share, longest[share][0]) for share in sorted(longest, key=place)]


def take_fairest_turn() -> bool:
    """False if none was due, but in shares that have a bot thinking already."""
    turns = next_turns()
    for share, seat_id in turns:
        if cache.add(f"bots:busy:{share}", True, LEASE.total_seconds()):
            began = time.monotonic()
            try:
                take_bot_turn(seat_id)
            finally:
                # It stays behind for as long as the others would take to think as much.
                rest = timezone.now().timestamp() + (time.monotonic() - began) * (len(turns) - 1)
                cache.set(f"bots:rest:{share}", rest, _RESTS_KEPT_SECONDS)
                cache.delete(f"bots:busy:{share}")
            return True
    return False
