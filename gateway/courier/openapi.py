"""What the server sends to a callback. OpenAPI lists that apart from the paths."""

from typing import Any

from common.api.routes import JSON, TEXT
from common.openapi.hooks import schemas


def signature_headers(secret: str) -> list[dict[str, Any]]:
    headers = {
        "webhook-id": "The same when a failed delivery is repeated.",
        "webhook-timestamp": "In Unix seconds.",
        "webhook-signature": f"By the Standard Webhooks scheme, with {secret}.",
    }
    header = {"in": "header", "required": True, "schema": {"type": "string"}}
    return [{"name": name, "description": about, **header} for name, about in headers.items()]


def describe_pushes(result: dict[str, Any], **_rest: Any) -> dict[str, Any]:
    refused = "On a turn that is pushed again: why your last reply was refused."
    pushed = {
        "anyOf": [_named("Turn"), _named("Event")],
        "properties": {"error": {**_named("Error"), "description": refused}},
    }
    push = {
        "operationId": "push",
        "summary": "A turn, an event or a ping, sent to an agent's callbackUrl",
        "parameters": signature_headers("the agent's `webhookSecret`"),
        "requestBody": {"content": {**_as_json(pushed), TEXT: {"schema": {"type": "string"}}}},
        "responses": {
            "2XX": {
                "description": "For a turn, the move. Without one, it must follow by POST.",
                "content": _as_json(_named("SentMove")),
            },
            "410": {"description": "Removes the callback."},
        },
    }
    return result | {"webhooks": {"push": {"post": push}}}


def _named(component: str) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{component}"}


def _as_json(schema: dict[str, Any]) -> dict[str, Any]:
    return {JSON: {"schema": schema, "example": schemas().example_of(schema)}}
