"""How much, and how fast, one player may play."""

from django.conf import settings

from accounts.models import Player
from common.errors import Refusal
from common.web.rate_limits import Rate

MOVES = Rate(per_second=1, burst=20)
PRACTICE_MOVES = Rate(per_second=10, burst=20)
CHALLENGES = Rate(per_second=1 / 5, burst=100)
EXPORTS = Rate(per_second=1 / 10, burst=20)
REVIEWS = Rate(per_second=1 / 30, burst=30)
TRIES = Rate(per_second=1 / 5, burst=30)
PHRASES = Rate(per_second=1 / 15, burst=3)
MOST_PHRASES_A_GAME = 20
MOST_WAITING_REVIEWS = 10
MOST_OPEN_GAMES = 200
MOST_OPEN_CHALLENGES = 100
MOST_OPEN_TABLES = 8
MOST_STREAMS = 50
MOST_GAMES_PER_STREAM = 24


def pace_key(player: Player, game_id: str) -> str:
    return f"moves:{player.pk}:{game_id}"


def check_cap(open_now: int, most: int, code: str, message: str) -> None:
    if settings.GRIDLOCK_RATE_LIMITS and open_now >= most:
        raise Refusal(429, code, message % {"most": most}, retry_after=60)


def open_games(player: Player) -> int:
    return player.seats.in_play().values("game").order_by().distinct().count()
