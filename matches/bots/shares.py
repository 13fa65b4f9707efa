"""Whose bot moves next. Each player has a share of the bots: one turn at a time, by rotation.

An owner's agents have one share between them, and one more for their exams. A game between house
bots has its own.
"""

import time
from contextlib import nullcontext, suppress
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Case, F, OuterRef, Subquery, TextField, Value, When
from django.db.models.functions import Coalesce, Concat
from django.utils import timezone
from redis import RedisError

from accounts.models import Player
from matches.bots.claims import claim, claim_exam_process
from matches.bots.turns import take_bot_turn
from matches.models import Seat, Series

# People go first, but only by so many seconds, so that nobody waits for ever.
SECONDS_BEHIND = {"person": 0, "guest": 0, "agent": 5, "exam": 15, "house": 20}
_RESTS_KEPT_SECONDS = 600


class DueTurn(NamedTuple):
    share: str
    seat_id: int

    @property
    def standing(self) -> str:
        return self.share.partition(":")[0]


def next_turns() -> list[DueTurn]:
    """The longest due turn of each share, the most deserving first."""
    due = Seat.objects.filter(bot_due_at__lte=timezone.now())
    if not due.exists():  # This is asked every second, and the query below is dear to build.
        return []
    players = Seat.objects.filter(game=OuterRef("game"), is_out=False)
    controller = Coalesce("player__owner", "player", output_field=TextField())
    in_exam = When(game__series__kind=Series.Kind.EXAM, then=Value("exam"))
    standing = Case(in_exam, default=F("player__kind"))
    shares = (
        players.exclude(player__kind=Player.Kind.BOT)
        .order_by("-player__kind", "number")  # A person, then a guest, then an agent.
        .values(name=Concat(standing, Value(":"), controller, output_field=TextField()))
    )
    latest_first = due.annotate(share=Subquery(shares[:1])).order_by("-bot_due_at")
    rows = latest_first.values_list("share", "game", "pk", "bot_due_at")
    longest = {share or f"house:{game}": (pk, at.timestamp()) for share, game, pk, at in rows if at}
    rests = {}
    with suppress(RedisError):
        rests = cache.get_many([f"bots:rest:{share}" for share in longest])

    def place(share: str) -> float:
        since: float = max(longest[share][1], rests.get(f"bots:rest:{share}", 0))
        return since + SECONDS_BEHIND[share.partition(":")[0]]

    return [DueTurn(share, longest[share][0]) for share in sorted(longest, key=place)]


def take_fairest_turn() -> bool:
    """False if none was due, but those whose share has a bot thinking, or that find no room."""
    turns = next_turns()
    for turn in turns:
        with claim_exam_process() if turn.standing == "exam" else nullcontext(True) as has_room:
            if has_room and _take(turn, turns):
                return True
    return False


def _take(turn: DueTurn, among: list[DueTurn]) -> bool:
    with claim(turn.share) as is_ours:
        if not is_ours:
            return False
        began = time.monotonic()
        try:
            take_bot_turn(turn.seat_id)
        finally:
            # It stays behind for as long as its equals and betters would take to think as much.
            behind = SECONDS_BEHIND[turn.standing]
            rivals = sum(SECONDS_BEHIND[each.standing] <= behind for each in among) - 1
            rest = timezone.now().timestamp() + (time.monotonic() - began) * rivals
            cache.set(f"bots:rest:{turn.share}", rest, _RESTS_KEPT_SECONDS)
    return True
