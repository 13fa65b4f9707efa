"""A described route, in drf-spectacular's terms."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from http import HTTPStatus
from typing import Any

from drf_spectacular.utils import (
    OpenApiExample,
    OpenApiParameter,
    OpenApiRequest,
    OpenApiResponse,
    extend_schema,
)

from common.openapi.routes import JSON, Payload, Refused, Route
from common.openapi.shapes import Shape, record, text

ERROR = record(
    code=text("malformed", "Stable: programs may rely on it."),
    message=text("", "A sentence for people, which may change."),
).named("Error")

_MALFORMED = Refused(400, "malformed", "The body is not JSON.")
_UNKNOWN_CALLER = Refused(401, "unauthenticated", "That key is unknown.")
_NO_CSRF_TOKEN = Refused(403, "csrf_failed", "A request by cookie needs the X-CSRFToken header.")
_NOT_FOUND = Refused(404, "not_found", "There is nothing at this address.")
_TOO_LARGE = Refused(413, "too_large", "The request body is over the limit.")
_TOO_FAST = Refused(429, "rate_limited", "Too many requests. Try again in 1 s.")


def decorator_for(route: Route, section: str) -> Callable[[Any], Any]:
    responses: dict[Any, OpenApiResponse] = {}
    for status, about in route.other_statuses.items():
        responses[status] = OpenApiResponse(description=about)
    phrase = HTTPStatus(route.status).phrase
    if not route.replies:
        responses[route.status] = OpenApiResponse(description=phrase)
    for media_type, payload in route.replies.items():
        example = OpenApiExample(
            "Example", payload.example, media_type=media_type, status_codes=[route.status]
        )
        responses[route.status, media_type] = OpenApiResponse(_schema(payload), phrase, [example])
    request = None
    if route.body:
        examples = [OpenApiExample("Example", route.body.example)]
        request = {JSON: OpenApiRequest(_schema(route.body), examples=examples)}
    return extend_schema(
        operation_id=route.name,
        summary=route.summary,
        description=route.about or f"{route.summary}.",
        tags=[section],
        parameters=list(_parameters(route)),
        request=request,
        responses=responses | dict(_refusals(route)),
    )


def _schema(payload: Payload) -> Any:
    return payload.schema if isinstance(payload, Shape) else payload.serializer


def _parameters(route: Route) -> Iterator[OpenApiParameter]:
    for name in re.findall(r"{(\w+)}", route.path):
        yield OpenApiParameter(name, {"type": "string", "pattern": "^[A-Za-z0-9_-]+$"}, "path")
    for name, shape in route.query.items():
        yield _parameter(name, shape, OpenApiParameter.QUERY)
    for name, shape in route.headers.items():
        yield _parameter(name, shape, OpenApiParameter.HEADER)
    yield OpenApiParameter(
        "Retry-After", int, "header", description="Seconds to wait.", response=[429]
    )


def _parameter(name: str, shape: Shape, place: Any) -> OpenApiParameter:
    schema = dict(shape.schema)
    about = schema.pop("description", "")
    examples = [OpenApiExample("Example", shape.example)] if shape.is_required else []
    return OpenApiParameter(name, schema, place, shape.is_required, about, examples=examples)


def _refusals(route: Route) -> Iterator[tuple[int, OpenApiResponse]]:
    is_write = route.method != "GET"
    usual = [_MALFORMED, _TOO_LARGE] if is_write else [_MALFORMED]
    usual += [_UNKNOWN_CALLER, _TOO_FAST] if route.is_for_players else []
    usual += [_NO_CSRF_TOKEN] if route.is_for_players and is_write else []
    usual += [_NOT_FOUND] if "{" in route.path else []
    by_status: dict[int, dict[str, str]] = defaultdict(dict)
    for status, code, message in (*route.refusals, *usual):
        by_status[status].setdefault(code, message)
    schema = record(error=ERROR, **route.beside_error).schema
    for status, messages in sorted(by_status.items()):
        examples = [
            OpenApiExample(
                code, {"error": {"code": code, "message": message}}, status_codes=[status]
            )
            for code, message in messages.items()
        ]
        codes = ", ".join(f"`{code}`" for code in messages)
        yield status, OpenApiResponse(schema, f"{HTTPStatus(status).phrase}: {codes}.", examples)
