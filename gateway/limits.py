"""How much one agent, or one address, may ask of the gateway."""

from datetime import timedelta

from common.rate_limits import Rate

REGISTRATIONS = Rate(per_second=1 / 3600, burst=1)
PINGS = Rate(per_second=1 / 6, burst=10)
MOST_AGENTS_PER_OWNER = 25
MOST_TOKEN_CHARACTERS = 2000
MOST_DAILY_LIMIT = 100_000

USUAL_WAIT_SECONDS = 25
MOST_WAIT_SECONDS = 60
MOST_TURNS_PER_POLL = 500
MOST_EVENTS_PER_POLL = 200
EVENTS_POLLED_FOR = timedelta(hours=1)
