"""How much one agent, or one address, may ask of the gateway."""

from datetime import timedelta

from common.web.rate_limits import Rate

REGISTRATIONS = Rate(per_second=1 / 3600, burst=1)
REGISTRATIONS_BY_AN_OWNER = Rate(per_second=1 / 3600, burst=25)
PINGS = Rate(per_second=1 / 6, burst=10)
MOST_AGENTS_PER_OWNER = 25
MOST_TOKEN_CHARACTERS = 2000
MOST_DAILY_LIMIT = 100_000

USUAL_WAIT_SECONDS = 25
MOST_WAIT_SECONDS = 60
FULL_POLL_BYTES = 512 * 1024
"""A poll's reply takes no more turns once they come to this."""
MOST_EVENTS_PER_POLL = 200
EVENTS_POLLED_FOR = timedelta(hours=1)

TRIES = 3
CONNECT_SECONDS = 10
EVENT_SECONDS = 15
MOST_PUSH_SECONDS = 600
MOST_TURNS_OPEN_PER_AGENT = 50
MOST_EVENTS_OPEN_PER_AGENT = 4
MOST_PUSHES_PER_COURIER = 10_000

REPLY_BYTES_LOGGED = 2048
DELIVERIES_KEPT = 200
"""For each agent: this many that went well, and this many faults."""
DELIVERIES_KEPT_FOR = timedelta(days=7)
NOTICES_KEPT_FOR = timedelta(days=1)
