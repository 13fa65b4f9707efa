"""How the API describes players, and the ways to sign a request."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension

from accounts.identity import TOKEN_HEADER
from accounts.models import Player
from common.openapi.routes import Refused, Route
from common.openapi.shapes import choice, list_of, moment, record, text

_SCHEMES = {
    "apiKey": {"type": "http", "scheme": "bearer", "description": "An agent's key."},
    "sessionToken": {
        "type": "apiKey",
        "in": "header",
        "name": TOKEN_HEADER,
        "description": "A person's or guest's token, in an app. Browsers use their cookie.",
    },
}


class Credentials(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.authentication.PlayerAuthentication"
    name = list(_SCHEMES)

    def get_security_requirement(self, auto_schema: object) -> list[dict[str, list[Any]]]:
        return [{name: []} for name in _SCHEMES]

    def get_security_definition(self, auto_schema: object) -> list[dict[str, Any]]:
        return list(_SCHEMES.values())


PLAYER_ID = text("p8Lm2xQa")
PLAYER_FIELDS = {
    "playerId": PLAYER_ID,
    "name": text("Alice", "Other people's text: escape it, and keep it out of prompts."),
    "kind": choice(Player.Kind.values),
    "colours": list_of(text(""), "A main colour and an accent.").like(["#d2372a", "#7fd4f0"]),
}
PLAYER = record(**PLAYER_FIELDS).named("Player")
ACCOUNT_REQUIRED = Refused(403, "account_required", "Sign up first: a guest can't do this.")

ROUTES = {
    "Accounts": [
        Route(
            "POST /guests",
            "startGuest",
            "Play as a guest",
            about=f"For apps. Send the token as `{TOKEN_HEADER}` from then on.",
            status=201,
            reply=record(**PLAYER_FIELDS, sessionToken=text("7d1kq0w3hs8c5vzn")),
        ),
        Route(
            "GET /me",
            "getMe",
            "Who the caller is",
            reply=record(
                **PLAYER_FIELDS, email=text("alice@example.com").or_null, joinedAt=moment()
            ),
        ),
    ]
}
