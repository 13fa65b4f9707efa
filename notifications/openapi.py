"""What the host's own push service is sent, so that a generated client has its type."""

from typing import Any

from common.api.routes import JSON
from common.openapi.schemas import Schemas
from gateway.courier.openapi import signature_headers
from notifications.shapes import AppPush


def describe_app_pushes(result: dict[str, Any], **_rest: Any) -> dict[str, Any]:
    schemas = Schemas([AppPush])
    result["components"]["schemas"]["AppPush"] = schemas.components["AppPush"]
    push = {
        "operationId": "appPush",
        "summary": "A notification for an app, sent to the host's GRIDLOCK_APP_PUSH_URL",
        "parameters": signature_headers("`GRIDLOCK_APP_PUSH_SECRET`"),
        "requestBody": {"content": {JSON: {"schema": schemas.of(AppPush)}}},
        "responses": {
            "2XX": {"description": "It has been passed on."},
            "410": {"description": "Drops the device."},
        },
    }
    result["webhooks"]["appPush"] = {"post": push}
    return result
