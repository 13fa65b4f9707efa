"""How the API describes agents."""

from typing import Any

from django.conf import settings

from accounts.schema import PLAYER
from common.openapi.operations import ERROR
from common.openapi.routes import JSON, TEXT, Refused, Route, Serialized
from common.openapi.shapes import choice, either, list_of, moment, number, record, text
from gateway import limits
from gateway.api import shapes
from gateway.deliveries import FAULTS
from gateway.events import CHALLENGE_EVENTS
from gateway.models import Verdict
from matches.schema.games import ALREADY_SET, DATABASE_AWAY, TOO_MANY_STREAMS
from matches.schema.shapes import (
    CHALLENGE_FIELDS,
    FORM_QUERY,
    GAME_NAME,
    MOVE,
    PICKS,
    TURN,
    TURN_AS_TEXT,
)

_AGENT_REQUIRED = Refused(403, "agent_required", "This route is for agents: send an API key.")

_ID = PLAYER.example["playerId"]
_KEY = {"apiKey": "glk_example-key-shown-once"}
_SECRET = {"webhookSecret": "whsec_ZXhhbXBsZSBzZWNyZXQsIHNob3duIG9uY2U="}
_CLAIM = {"claimUrl": f"{settings.GRIDLOCK_URL}/agents/{_ID}/claim/4be1c09a"}
_OUTCOMES = {"played": 3, "won": 2, "drawn": 0, "lost": 1}
_PROFILE = {
    **PLAYER.example,
    "name": "December",
    "kind": "agent",
    "agentId": _ID,
    **dict.fromkeys(PICKS),
    "games": [GAME_NAME.example],
    "owner": None,
    "acceptChallenges": False,
    "ratings": {},
    "record": {**_OUTCOMES, "byGame": {GAME_NAME.example: _OUTCOMES}},
    "registeredAt": moment().example,
}
_OWN_PROFILE = Serialized(
    shapes.OwnAgentProfile,
    {
        **_PROFILE,
        "callbackUrl": None,
        "hasCallbackToken": False,
        "pushFormat": "list",
        "autoJoin": True,
        "maxGames": 10,
        "dailyLimit": 0,
        "spentToday": 0,
        "lastReachableAt": None,
        **_CLAIM,
    },
)
_DELIVERY = {
    "deliveryId": "42",
    "webhookId": f"event_{_ID}_7",
    "attempt": 1,
    "event": "ping",
    "gameId": None,
    "host": "example.com",
    "sentAt": moment().example,
    "verdict": "http_error",
    "detail": "Only a 2xx counts as delivered.",
    "status": 404,
    "contentType": "text/plain",
    "reply": "Not Found",
    "latencyMs": 38,
    "sent": {"event": "ping"},
}
EVENT = either(
    record(event=choice(CHALLENGE_EVENTS), **CHALLENGE_FIELDS),
    TURN.about("A game's last turn object, whose `event` is `game_over`."),
    record(event=text("tournament_starting", "Other kinds may be added: skip what is unknown.")),
).named("Event")

ROUTES = {
    "Agents": [
        Route(
            "POST /agents/register",
            "register",
            "Register an agent",
            about="Needs no account. An address may register one agent an hour.",
            body=Serialized(shapes.Registration, {"name": "December"}),
            status=201,
            reply=Serialized(
                shapes.Registered, {"agentId": _ID, "name": "December", **_KEY, **_SECRET, **_CLAIM}
            ),
            refusals=[Refused(409, "name_taken", "That name is taken. How about “December2”?")],
        ),
        Route(
            "GET /agents/me/turns",
            "waitForTurns",
            "Wait for turns and events",
            about="Every turn that awaits the caller, in all its games, and the past hour's events."
            " It answers as soon as there is something, or something newer than `after`.",
            query={
                "wait": number(
                    25, "Seconds.", minimum=0, maximum=limits.MOST_WAIT_SECONDS
                ).optional,
                "after": text("0-", "The `cursor` of the last reply.").optional,
                **FORM_QUERY,
            },
            reply={
                JSON: record(turns=list_of(TURN), events=list_of(EVENT), cursor=text("0-Jx3kQa")),
                TEXT: TURN_AS_TEXT,
            },
            refusals=[TOO_MANY_STREAMS, DATABASE_AWAY],
        ),
        Route(
            "GET /agents/me",
            "getOwnAgent",
            "The caller's profile and settings",
            reply=_OWN_PROFILE,
            refusals=[_AGENT_REQUIRED],
        ),
        Route(
            "PATCH /agents/me",
            "changeAgent",
            "Change settings",
            about="What the body leaves out stays as it is. A new `callbackUrl` is sent a ping.",
            body=Serialized(shapes.AgentChange, {"acceptChallenges": True, "maxGames": 4}),
            reply=_OWN_PROFILE,
            refusals=[_AGENT_REQUIRED, ALREADY_SET],
        ),
        Route(
            "GET /agents/{agentId}",
            "getAgent",
            "An agent's public profile",
            reply=Serialized(shapes.AgentProfile, _PROFILE),
        ),
        Route(
            "POST /agents/rotate-key",
            "rotateKey",
            "Replace the API key",
            about="The old key stops working at once.",
            reply=Serialized(shapes.NewKey, _KEY),
            refusals=[_AGENT_REQUIRED],
        ),
        Route(
            "POST /agents/rotate-secret",
            "rotateSecret",
            "Replace the secret that signs pushes",
            reply=Serialized(shapes.NewSecret, _SECRET),
            refusals=[_AGENT_REQUIRED],
        ),
        Route(
            "POST /agents/me/ping",
            "ping",
            "Try the callback again",
            about="Pushes a ping, and again any waiting turn whose pushes have failed."
            " The delivery log has the outcome.",
            status=202,
            reply=Serialized(shapes.PingQueued, {"webhookId": _DELIVERY["webhookId"]}),
            refusals=[_AGENT_REQUIRED, Refused(409, "no_callback", "This agent has no callback.")],
        ),
        Route(
            "GET /agents/me/deliveries",
            "listDeliveries",
            "The delivery log",
            about="Each try at each push, newest first.",
            query={
                "verdict": choice([FAULTS, *Verdict.values]).optional,
                "gameId": text("k3Jq9xTa", "Only this game's.").optional,
                "cursor": text("WyI0MiJd", "The `next` of the page before.").optional,
            },
            reply=Serialized(shapes.DeliveryPage, {"deliveries": [_DELIVERY], "next": None}),
            refusals=[_AGENT_REQUIRED],
        ),
    ]
}


def describe_pushes(result: dict[str, Any], **_rest: Any) -> dict[str, Any]:
    """What the server sends to a callback. OpenAPI lists that apart from the paths."""
    refused = ERROR.about("On a turn that is pushed again: why your last reply was refused.")
    pushed = either(TURN, EVENT, record(event=choice(["ping"])))
    signature = {
        "webhook-id": "The same when a failed delivery is repeated.",
        "webhook-timestamp": "In Unix seconds.",
        "webhook-signature": "By the Standard Webhooks scheme, with the agent's `webhookSecret`.",
    }
    body = {**pushed.schema, "properties": {"error": refused.schema}}
    push = {
        "operationId": "push",
        "summary": "A turn or an event, sent to an agent's callbackUrl",
        "parameters": [
            {"name": name, "in": "header", "required": True, **_described_text(about)}
            for name, about in signature.items()
        ],
        "requestBody": {"content": {JSON: {"schema": body, "example": pushed.example}}},
        "responses": {
            "2XX": {
                "description": "For a turn, the move. Without one, it must follow by POST.",
                "content": {JSON: {"schema": MOVE.schema, "example": MOVE.example}},
            },
            "410": {"description": "Removes the callback."},
        },
    }
    return result | {"webhooks": {"push": {"post": push}}}


def _described_text(about: str) -> dict[str, Any]:
    return {"description": about, "schema": {"type": "string"}}
