"""How much one player, or one push service, may ask of the notifications."""

from datetime import timedelta

from common.web.rate_limits import Rate

MOST_DEVICES = 10
MOST_TOKEN_CHARACTERS = 2000
NEW_DEVICES = Rate(per_second=1 / 60, burst=20)
GLANCES = Rate(per_second=2, burst=60)
CHALLENGES_PUSHED = Rate(per_second=1 / 600, burst=3)
"""From one sender to one player. The rest are only in the inbox."""

PUSH_SECONDS = 10
MOST_OPEN_PER_SERVICE = 100
MOST_OPEN_PER_PLAYER = 10
MOST_OPEN_PER_COURIER = 5000

TURN_MAILS_APART = timedelta(hours=1)
ROWS_KEPT_FOR = timedelta(days=7)
