"""How much one agent may be examined, and when an exam gives up by itself."""

from datetime import timedelta

from common.web.rate_limits import Rate
from toolkit.exam import TURN_SECONDS
from toolkit.refereeing import STRIKES_TO_FORFEIT

MOST_GAMES_A_DAY = 500
STARTS = Rate(per_second=1 / 60, burst=60)
FEWEST_GAMES_LISTED = 24
"""On the benchmark table."""

LONGEST_SILENCE = timedelta(seconds=TURN_SECONDS * STRIKES_TO_FORFEIT)
LONGEST_WAIT_FOR_ROOM = timedelta(days=1)
MOST_VOID_GAMES = 20
