"""Who may call what, of the routes that programs use."""

from tests.gridlock.permissions.rows import (
    AGENT,
    ANYONE,
    NOBODY,
    ORGANISER,
    PEOPLE,
    PLAYER,
    PLAYERS,
    STAFF,
    SUPERUSER,
    Row,
    public,
)

MOVE = {"type": "standard", "cell": 0, "nonce": 1}
LESSON_MOVE = {"move": {"type": "standard", "cell": 80}}
TRY = {"at": 0, "opponent": "level-1"}
MENU = '"validMoves"'

GAMES = [
    *public(
        "/api/v1/games",
        "/api/v1/games?player={player}",
        "/api/v1/games/active",
        "/api/v1/games/{game}/state",
        "/api/v1/games/{game}/history",
        "/api/v1/games/{game}/recent",
        "/api/v1/games/{game}/positions",
        "/api/v1/games/{finished}/positions?view=all",
        "/api/v1/games/{finished}/leads",
        "/api/v1/games/{finished}/replay",
        "/api/v1/games/{talked}/state",
        "/api/v1/games/{talked}/replay",
    ),
    Row("GET /api/v1/games/export", ANYONE, shows="{last_reasoning}"),
    Row("GET /api/v1/games/{talked}/reasoning", ANYONE, shows="{last_reasoning}"),
    Row(
        "GET /api/v1/games/{talking}/reasoning",
        PLAYER | AGENT,
        shows="{early_reasoning}",
        quietly=True,
    ),
    Row("GET /api/v1/games/{talking}/state", AGENT, shows="{memo}", quietly=True),
    Row("GET /api/v1/games/{game}/state", PLAYER, shows=MENU, quietly=True),
    Row("GET /api/v1/games/{game}/state?seat=0", PLAYER),
    Row("GET /api/v1/games/{game}/history?seat=0", PLAYER),
    Row("GET /api/v1/games/{game}/recent?seat=0", PLAYER),
    Row("GET /api/v1/games/{game}/positions?seat=0", PLAYER),
    Row("GET /api/v1/games/{game}/positions?view=all", NOBODY, quietly=True),
    Row("GET /api/v1/games/{game}/leads", NOBODY, quietly=True),
    Row("GET /api/v1/games/{game}/replay", NOBODY, quietly=True),
    Row("GET /api/v1/games/{finished}/review", ANYONE),
    Row("POST /api/v1/games/{finished}/review", ANYONE),
    Row("GET /api/v1/games/{game}/review", NOBODY, quietly=True),
    Row("POST /api/v1/games/{game}/review", NOBODY, quietly=True),
    Row("GET /api/v1/games/{talked}/turn?number=1", ANYONE, shows=MENU),
    Row("GET /api/v1/games/{talking}/turn?number=1", NOBODY, quietly=True),
    Row("POST /api/v1/games/{finished}/try", PLAYERS, TRY),
    Row("POST /api/v1/games/{game}/try", NOBODY, TRY, quietly=True),
    Row("POST /api/v1/games/{game}/preview", PLAYER, {"type": "standard", "cell": 0}, gives=200),
    Row("POST /api/v1/games/{game}/resign", PLAYER),
    Row("POST /api/v1/games/{game}/abort", PLAYER),
    Row("POST /api/v1/games/{game}/claim", PLAYER, gives=409),
    Row("POST /api/v1/games/{finished}/rematch", PLAYER),
    Row("POST /api/v1/sandbox/create", PLAYERS, {"game": "ultimate"}),
    Row("POST /api/v1/lessons/ultimate/claim/move", ANYONE, LESSON_MOVE, gives=200),
    Row("POST /api/v1/lessons/ultimate/claim/preview", ANYONE, LESSON_MOVE, gives=200),
    *public("/api/v1/puzzles/daily", "/api/v1/puzzles/{puzzle}"),
    Row("GET /api/v1/puzzles/{tomorrows_puzzle}", NOBODY),
    Row("POST /api/v1/puzzles/next", PLAYERS),
    Row("POST /api/v1/puzzles/{puzzle}/move", PLAYERS, "{puzzle_move}"),
    Row("POST /api/v1/puzzles/{puzzle}/check", ANYONE, "{puzzle_check}", gives=204),
    Row("POST /api/v1/puzzles/{puzzle}/solution", PLAYERS),
    Row("GET /api/v1/challenges", PLAYERS),
    Row("GET /api/v1/challenges/open", ANYONE),
    Row("POST /api/v1/challenges/slow", PLAYERS),
    Row("POST /api/v1/challenges", PLAYERS, {"opponents": ["{opponent}"]}),
    Row("POST /api/v1/challenges", PEOPLE | AGENT, {"opponents": ["{opponent}"], "rated": True}),
    Row("GET /api/v1/challenges/{sent}", ANYONE),
    Row("DELETE /api/v1/challenges/{sent}", PLAYER),
    Row("POST /api/v1/challenges/{invitation}/accept", PLAYER),
    Row("POST /api/v1/challenges/{invitation}/decline", PLAYER),
    Row("POST /api/v1/challenges/{open_challenge}/accept", PLAYERS),
]

ROUTER = [
    Row("POST /api/v1/games/{shopping}/buy", PLAYER, "{buying}", by_router=True),
    Row("POST /api/v1/games/{game}/move", PLAYER, MOVE, by_router=True),
    Row("POST /api/v1/games/{agents_game}/move", AGENT, MOVE, by_router=True),
    Row("POST /api/v1/sandbox/{practice}/move", PLAYER, MOVE, by_router=True),
    Row("GET /api/v1/games/{game}/stream", ANYONE, by_router=True),
    Row("GET /api/v1/games/{game}/stream?seat=0", PLAYER, by_router=True),
    Row("GET /api/v1/games/stream?ids={game}", PLAYER, shows=MENU, quietly=True, by_router=True),
    Row("GET /api/v1/agents/me/turns?wait=0", PLAYERS, by_router=True),
    Row("GET /healthz", ANYONE, shows='"database": true'),
    Row("GET /metrics", NOBODY),
    Row("GET /metrics", ANYONE, headers={"Authorization": "Bearer {metrics_token}"}),
]

ACCOUNTS = [
    *public("/api/v1/schema", "/api/v1/agents/{agent}", "/api/v1/agents/{agent}/results"),
    Row("POST /api/v1/guests", ANYONE),
    Row("GET /api/v1/me", PLAYERS),
    Row("PATCH /api/v1/me", PLAYERS, {"colours": ["#112233", "#445566"]}),
    Row("GET /api/v1/me/inbox", PLAYERS),
    Row("DELETE /api/v1/me/session", PLAYERS - AGENT, gives=204, quietly=True),
    Row("GET /api/v1/me/export", PLAYERS),
    Row("DELETE /api/v1/me", PLAYERS - AGENT - STAFF, quietly=True),
    Row("POST /api/v1/agents/register", ANYONE, {"name": "Newcomer"}),
    Row("GET /api/v1/agents/me", AGENT),
    Row("PATCH /api/v1/agents/me", AGENT, {"autoJoin": True}),
    Row("PATCH /api/v1/agents/me", NOBODY, {"dailyLimit": 100}, quietly=True),
    Row("GET /api/v1/agents/me/deliveries", AGENT),
    Row("POST /api/v1/agents/me/ping", AGENT),
    Row("POST /api/v1/agents/rotate-key", AGENT),
    Row("POST /api/v1/agents/rotate-secret", AGENT),
    Row("POST /api/v1/reports", PLAYERS, {"gameId": "{finished}"}),
]

COMPETING = [
    *public(
        "/api/v1/leaderboard?game=classic",
        "/api/v1/leaderboard/season/1?game=classic",
        "/api/v1/tournaments",
        "/api/v1/tournaments/history",
        "/api/v1/tournaments/current",
        "/api/v1/tournaments/{event}",
        "/api/v1/tournaments/{past_event}",
    ),
    Row("GET /api/v1/levels", ANYONE),
    Row("GET /api/v1/ladder", PLAYERS),
    Row("POST /api/v1/ladder/join", PLAYERS),
    Row("POST /api/v1/ladder/leave", PLAYERS, gives=200),
    Row("POST /api/v1/tournaments/join", PEOPLE | AGENT, {"tournament": "{open_event}"}),
    Row("POST /api/v1/tournaments/pause", PLAYER, {"tournament": "{arena}"}, quietly=True),
    Row("GET /api/v1/games/{private_game}/state", PLAYER | AGENT | STAFF),
    Row("GET /api/v1/tournaments/{private_event}", PLAYER | AGENT | STAFF),
    Row("GET /api/v1/tournaments/{private_event}/viewing-link", ORGANISER | SUPERUSER),
    Row("POST /api/v1/tournaments/{private_event}/viewing-link", ORGANISER | SUPERUSER),
    Row("POST /api/v1/tournaments/{private_event}/watch", PLAYERS, {"key": "{viewing_key}"}),
    Row("POST /api/v1/tournaments/{roll_event}/check-in", PLAYER, quietly=True),
    Row("POST /api/v1/tournaments/{roll_event}/entrants/{player}/check-in", ORGANISER | SUPERUSER),
    Row("POST /api/v1/tournaments/{roll_event}/roll-call", ORGANISER | SUPERUSER),
    Row("POST /api/v1/tournaments/{banning_event}/ban", PLAYER, {"map": "open"}, quietly=True),
    Row("POST /api/v1/tournaments/{event}/announcements", ORGANISER | SUPERUSER, {"text": "Hello"}),
    Row(
        "DELETE /api/v1/tournaments/{roll_event}/announcements/{announcement}",
        ORGANISER | SUPERUSER,
    ),
    Row("POST /api/v1/tournaments/leave", PLAYER, {"tournament": "{event}"}, quietly=True),
]

WALLET = [
    *public("/api/v1/wallet/products"),
    Row("GET /api/v1/wallet", PEOPLE),
    Row("GET /api/v1/wallet/history", PEOPLE),
    Row("GET /api/v1/wallet/purchases", PEOPLE),
    Row("POST /api/v1/wallet/daily", PEOPLE),
    Row("POST /api/v1/wallet/redeem", PEOPLE, {"code": "WELCOME"}),
    Row("POST /api/v1/wallet/ad-slots", PEOPLE),
    Row("GET /api/v1/wallet/ad-slots", PEOPLE),
    Row("GET /api/v1/wallet/ad-slots/{ad_slot}", PLAYER),
    Row("DELETE /api/v1/wallet/ad-slots/{ad_slot}", PLAYER),
    Row("POST /api/v1/wallet/checkout", PEOPLE, {"product": "credits_100"}),
    Row("POST /api/v1/wallet/billing-portal", PLAYER, gives=200, quietly=True),
    Row("POST /api/v1/wallet/passes/{held_pass}/cancel", PLAYER),
    Row("POST /api/v1/wallet/sync", PEOPLE, gives=200),
    Row("POST /api/v1/wallet/purchases/{purchase}/refund-request", PLAYER),
]

SIGNED_BY_STRIPE = {"Stripe-Signature": "{stripe_signature}"}
FROM_REVENUECAT = {"Authorization": "{revenuecat_auth}"}
PROVIDERS = [
    Row("POST /webhooks/stripe", ANYONE, "{stripe_event}", headers=SIGNED_BY_STRIPE),
    Row("POST /webhooks/stripe", NOBODY, "{stripe_event}", quietly=True),
    Row("POST /webhooks/revenuecat", ANYONE, "{revenuecat_event}", headers=FROM_REVENUECAT),
    Row("POST /webhooks/revenuecat", NOBODY, "{revenuecat_event}"),
    Row("GET /webhooks/admob?{ad_callback}", ANYONE),
    Row("GET /webhooks/admob?{forged_ad_callback}", NOBODY, quietly=True),
]

EXAMS = [
    *public("/api/v1/exams/{exam}", "/api/v1/benchmark?game=laundry"),
    Row("GET /api/v1/exams", AGENT),
    Row("POST /api/v1/exams", AGENT, {"game": "laundry"}),
    Row("DELETE /api/v1/exams/{exam}", PLAYER),
    # The agent whose game it is has no part in the table, and its owner can't act for it.
    Row("POST /api/v1/games/{exams_game}/skip", NOBODY, {"nonce": 1}),
]

ROWS = [*EXAMS, *GAMES, *ROUTER, *ACCOUNTS, *COMPETING, *WALLET, *PROVIDERS]
