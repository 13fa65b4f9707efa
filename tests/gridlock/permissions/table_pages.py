"""Who may open each page, and send its forms. A page takes an agent for a stranger."""

from tests.gridlock.permissions.rows import (
    AGENT,
    ANYONE,
    GUEST,
    NOBODY,
    ORGANISER,
    PEOPLE,
    PLAYER,
    STAFF,
    SUPERUSER,
    SUPPORT,
    Row,
    form,
    public,
)

READING = [
    *public("/", "/terms", "/privacy", "/refunds", "/contact", "/translations.js"),
    *public("/rules/ultimate.txt"),
    *public("/rules", "/rules/ultimate", "/rules/ultimate.md", "/rules/ultimate/{picture}.svg"),
    *public("/guide", "/llms.txt", "/examples/python/agent.py", "/skills/gridlock-player.zip"),
    *public("/puzzles", "/puzzles/{puzzle}"),
    Row("POST /puzzles/guest", ANYONE, gives=204),
    *public("/learn", "/learn/ultimate", "/learn/ultimate/claim"),
    *public("/api/v1/docs", "/covers/tactics.svg", "/preview.png"),
    Row("GET /favicon.ico", ANYONE, shows="logo.svg"),
]

WATCHING = [
    *public("/watch", "/watch/live", "/watch/featured", "/leaderboard?game=classic"),
    *public("/players/Alice", "/players/{player}/preview.png"),
    *public("/games/{game}", "/games/{finished}", "/games/{finished}/rating"),
    *public("/games/{game}/picture.svg", "/games/{game}/preview.png", "/games/{finished}/clip.gif"),
    *public("/tournaments", "/tournaments/{event}", "/tournaments/{running_event}"),
    *public("/tournaments/{running_event}/broadcast", "/tournaments/{past_event}/highlights"),
    *public("/tournaments/{past_event}/preview.png"),
    Row("GET /games/{game}", PLAYER, shows='"validMoves"', quietly=True),
    Row("GET /games/{game}?view=0", NOBODY, quietly=True),
    Row("GET /games/{game}/picture.svg?view=all", NOBODY, quietly=True),
    Row("GET /games/{game}/clip.gif", NOBODY, quietly=True),
]

PLAYING = [
    *form("/play", ANYONE, {"game": "ultimate"}),
    Row("POST /games/{finished}/try", ANYONE, {"at": "0", "opponent": "level-1"}),
    Row("GET /challenges/{invitation}", ANYONE),
    Row("POST /challenges/{open_challenge}", ANYONE, {"answer": "accept"}),
    Row("POST /challenges/{invitation}", PLAYER, {"answer": "accept"}),
    Row("POST /challenges/{invitation}", PLAYER, {"answer": "decline"}),
    Row("POST /challenges/{sent}", PLAYER, {"answer": "withdraw"}),
    *form("/ladder?game=classic", ANYONE, {}),
    # It acts on the caller's own place in the queue, and here nobody has one.
    Row("POST /ladder/instead", ANYONE, gives=302),
    Row("POST /ladder/slow-game", ANYONE),
    Row("GET /play/tables", ANYONE),
    Row("POST /ladder/leave", ANYONE, shows="/ladder"),
    Row("GET /tournaments/{private_event}/screen", PLAYER | STAFF),
    Row(
        "GET /tournaments/{event}/screen",
        ORGANISER | SUPERUSER,
        shows="{entry_code}",
        quietly=True,
    ),
    Row("GET /games/{private_game}", PLAYER | STAFF),
    Row("GET /games/{private_events_game}/picture.svg", PLAYER | AGENT | STAFF),
    Row("GET /tournaments/{private_event}", PLAYER | STAFF),
    Row(
        "GET /tournaments/{private_event}",
        ORGANISER | SUPERUSER,
        shows="{viewing_key}",
        quietly=True,
    ),
    Row("GET /tournaments/{private_event}/view/{viewing_key}", ANYONE, gives=302),
    Row("POST /tournaments/{private_event}/viewing-link", ORGANISER | SUPERUSER),
    Row("POST /tournaments/{open_event}/entry", PLAYER, {"join": "{player}"}),
    Row("POST /tournaments/{open_event}/entry", PLAYER, {"join": "{agent}"}),
    Row("POST /tournaments/{event}/entry", PLAYER, {"leave": "{player}"}),
    *form("/games/{finished}/report", PEOPLE | GUEST, {"text": "Odd"}),
    *form("/players/Alice/report", PEOPLE | GUEST, {"text": "Rude"}),
]

ACCOUNT = [
    Row("GET /account", PEOPLE),
    *form("/account/profile", PEOPLE, {"name": "Newname", "main": "#112233", "accent": "#445566"}),
    Row("GET /account/export", PEOPLE),
    Row("GET /account/delete", PEOPLE),
    Row("POST /account/delete", PLAYER, {"name": "Alice"}, quietly=True),
    Row("GET /sign-in/{opponent}/{sign_in_token}", ANYONE, gives=302),
    Row("GET /sign-in/{player}/{sign_in_token}", NOBODY),
]

SETTINGS = {"pushFormat": "list", "games": "ultimate", "maxGames": 3}
TERMS = {"game": "ultimate", "turnSeconds": 60, "bestOf": 1}
AGENTS = [
    *form("/agents", ANYONE, {"name": "Newcomer"}),
    *form("/agents/{unclaimed}/claim/{claim_token}", PEOPLE, {}),
    Row("POST /agents/{agent}/claim/{claim_token}", NOBODY),
    Row("GET /agents/{agent}", PLAYER),
    Row("GET /agents/{unclaimed}", NOBODY),
    Row("POST /agents/{agent}/delete", PLAYER),
    Row("GET /agents/{agent}/log", PLAYER),
    Row("GET /agents/{agent}/log/{delivery}.json", PLAYER),
    *(
        Row("POST /agents/{agent}", PLAYER, {"action": action, **fields})
        for action, fields in {
            "settings": SETTINGS,
            "limit": {"dailyLimit": 100},
            "test": {"test-game": "ultimate", "test-bot": "random"},
            "challenge": TERMS,
            "accept": {"challenge": "{agents_invitation}"},
            "ping": {},
            "rotate-key": {},
            "rotate-secret": {},
        }.items()
    ),
]

WALLET = [
    Row("GET /wallet", ANYONE),
    Row("POST /wallet/daily", PEOPLE, quietly=True),
    Row("POST /wallet/redeem", PEOPLE, {"code": "WELCOME"}, quietly=True),
    Row("POST /wallet/checkout", PEOPLE, {"product": "credits_100"}),
    Row("POST /wallet/billing", PLAYER, gives=303),
    Row("GET /wallet/purchases/{purchase}", PLAYER, quietly=True),
    Row(
        "GET /wallet/purchases/{purchase}",
        SUPPORT | SUPERUSER,
        shows="/admin/wallet/purchase/",
        quietly=True,
    ),
    Row("POST /wallet/purchases/{purchase}", PLAYER, quietly=True),
    Row("GET /wallet/passes/{held_pass}/cancel", PLAYER),
    Row("POST /wallet/passes/{held_pass}/cancel", PLAYER),
    Row("GET /wallet/orders/{order}", PLAYER, gives=302, quietly=True),
    # An app opens this in a browser where nobody is signed in. The address is the secret.
    Row("GET /wallet/receipts/{receipt}", ANYONE, gives=302),
    Row("GET /wallet/receipts/{purchase}", NOBODY),
]

EXAMS = [
    *public("/benchmark", "/benchmark/preview.png", "/players/{examinee}/badge.svg"),
    *public("/exams/{exam}", "/exams/{exam}/live", "/exams/{exam}/preview.png"),
    Row("GET /players/{examinee}/exam?game=laundry", ANYONE, shows="/exams/{exam}"),
    Row("POST /agents/{agent}/exam", PLAYER, {"exam-game": "laundry", "exam-games": 12}),
    Row("POST /agents/{examinee}/exam", PLAYER, {"stop": "{exam}"}),
]

ROWS = [*EXAMS, *READING, *WATCHING, *PLAYING, *ACCOUNT, *AGENTS, *WALLET]
