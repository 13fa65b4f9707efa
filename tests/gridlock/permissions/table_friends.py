"""Who may offer a draw, say a phrase, follow and block."""

from tests.gridlock.permissions.rows import GUEST, PEOPLE, PLAYER, PLAYERS, Row, form

ROWS = [
    Row("POST /api/v1/games/{game}/draw", PLAYER),
    Row("DELETE /api/v1/games/{game}/draw", PLAYER, gives=200),
    Row("GET /api/v1/games/{game}/phrases", PLAYER),
    Row("POST /api/v1/games/{game}/phrases", PLAYER, {"phrase": "hello"}),
    Row("GET /api/v1/players?name=opp", PLAYERS, shows="{opponent}"),
    Row("GET /api/v1/players/{opponent}", PLAYERS),
    Row("GET /api/v1/following", PLAYERS),
    Row("PUT /api/v1/following/{opponent}", PLAYERS),
    Row("DELETE /api/v1/following/{opponent}", PLAYERS, gives=204),
    Row("GET /api/v1/blocks", PLAYERS),
    Row("PUT /api/v1/blocks/{opponent}", PLAYERS),
    Row("DELETE /api/v1/blocks/{opponent}", PLAYERS, gives=204),
    Row("GET /api/v1/me/online", PLAYERS),
    Row("PUT /api/v1/me/online", PLAYERS, {"showOnline": False}),
    *form("/friends", PEOPLE | GUEST, {"online": "hide"}),
    Row("POST /friends/{opponent}", PEOPLE | GUEST, {"act": "block"}),
]
