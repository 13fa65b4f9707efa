"""Hosting an event, and getting in by its code."""

from tests.gridlock.permissions.rows import (
    ANYONE,
    PEOPLE,
    PLAYER,
    SUPERUSER,
    Row,
    form,
    public,
)

HOST = PLAYER | SUPERUSER
API, PAUSED = "POST /api/v1/tournaments/{hosted}", "POST /api/v1/tournaments/{paused_hosted}"
PAGE = "/tournaments/{hosted}/host"
PLAN = {"name": "Club", "game": "ultimate", "format": "swiss"}
FORM = {"entrants": "8", "best_of": "1", "audience": "both", "visibility": "public"}
CORRECTION = {"result": "draw", "reason": "For the table"}

ROWS = [
    Row("POST /api/v1/tournaments", PEOPLE, PLAN),
    *(Row(f"{API}/{act}", HOST) for act in ("start", "pause", "cancel", "code")),
    *(Row(f"{PAUSED}/{act}", HOST) for act in ("resume", "finish")),
    *(Row(API + "/entrants/{pupil}/" + act, HOST) for act in ("let-back", "remove")),
    Row(API + "/entrants/{pupil}/rename", HOST, {"nickname": "Otter"}),
    Row(PAUSED + "/matches/{hosts_match}/correct", HOST, CORRECTION),
    Row("POST /api/v1/tournaments/join", ANYONE, {"entryCode": "{hosts_code}", "nickname": "Cat"}),
    *form("/tournaments/new", PEOPLE, PLAN | FORM | {"time_zone": "UTC"}),
    *form(PAGE, HOST, {"act": "pause"}),
    *form(PAGE + "/entrants/{pupil}", HOST, {"act": "let_back"}),
    *form(
        "/tournaments/{paused_hosted}/host/matches/{hosts_match}",
        HOST,
        {"act": "correct", **CORRECTION},
    ),
    *public("/join", "/join/{hosts_code}"),
    Row("POST /join", ANYONE, {"code": "{hosts_code}", "nickname": "Cat"}),
    Row("POST /join/{hosts_code}", ANYONE, {"code": "{hosts_code}", "nickname": "Cat"}),
    Row("POST /guest/sign-out", ANYONE, shows="/join"),
]
