"""A declared route, in drf-spectacular's terms."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from http import HTTPStatus
from types import NoneType, UnionType
from typing import Any, get_args, get_type_hints

from drf_spectacular.utils import (
    OpenApiExample,
    OpenApiParameter,
    OpenApiRequest,
    OpenApiResponse,
    extend_schema,
)

from common.api.routes import JSON, TEXT, Refused, Route
from common.errors import ErrorReply
from common.openapi.schemas import Schemas
from engine.shapes import About

_MALFORMED = Refused(400, "malformed", "The body is not JSON.")
_UNKNOWN_CALLER = Refused(401, "unauthenticated", "That key is unknown.")
_NO_CSRF_TOKEN = Refused(403, "csrf_failed", "A request by cookie needs the X-CSRFToken header.")
_NOT_FOUND = Refused(404, "not_found", "There is nothing at this address.")
_TOO_LARGE = Refused(413, "too_large", "The request body is over the limit.")
_TOO_FAST = Refused(429, "rate_limited", "Too many requests. Try again in 1 s.")


def replies_of(route: Route) -> Mapping[str, Any]:
    """The type of a success, by media type."""
    if "replies" in route.terms:
        return route.terms["replies"]
    returned = get_type_hints(route.view, include_extras=True)["return"]
    forms = get_args(returned) if isinstance(returned, UnionType) else [returned]
    return {TEXT if form is str else JSON: form for form in forms if form is not NoneType}


def decorator_for(route: Route, schemas: Schemas) -> Callable[[Any], Any]:
    def response(status: int, about: str, shape: Any, media_type: str = JSON) -> OpenApiResponse:
        schema = schemas.of(shape)
        value = "…" if shape is str else schemas.example_of(schema)
        example = OpenApiExample("Example", value, media_type=media_type, status_codes=[status])
        return OpenApiResponse(schema, about, [example])

    replies = replies_of(route)
    status = route.terms.get("status", 200 if replies else 204)
    phrase = HTTPStatus(status).phrase
    responses: dict[Any, OpenApiResponse] = {
        (status, kind): response(status, phrase, shape, kind) for kind, shape in replies.items()
    } or {status: OpenApiResponse(description=phrase)}
    responses |= _refusals(route, schemas)
    for status, (about, shape) in route.terms.get("other_statuses", {}).items():
        responses[status] = (
            response(status, about, shape) if shape else OpenApiResponse(None, about)
        )
    summary, _, about = route.words.partition("\n\n")
    return extend_schema(
        operation_id=route.name,
        summary=summary.removesuffix("."),
        description=" ".join(about.split()) or summary,
        auth=_credentials(route),
        tags=[route.section],
        parameters=list(_parameters(route)),
        request={JSON: _request(route, schemas)} if "body" in route.terms else None,
        responses=responses,
    )


def _credentials(route: Route) -> list[Any]:
    """Any one of them will do. An empty one stands for none."""
    schemes: list[Any] = [] if route.ignores_caller else [{"apiKey": []}, {"sessionToken": []}]
    return [*schemes, {}] if route.is_public else schemes


def _request(route: Route, schemas: Schemas) -> OpenApiRequest:
    if body := route.serializer:
        return OpenApiRequest(body, examples=[OpenApiExample("Example", body.example)])
    schema = schemas.of(route.terms["body"])
    return OpenApiRequest(schema, examples=[OpenApiExample("Example", schemas.example_of(schema))])


def _parameters(route: Route) -> Iterator[OpenApiParameter]:
    for name in re.findall(r"{(\w+)}", route.path):
        yield OpenApiParameter(name, {"type": "string", "pattern": "^[A-Za-z0-9_-]+$"}, "path")
    for name, about in route.terms.get("query", {}).items():
        yield _parameter(name, about, OpenApiParameter.QUERY)
    for name, about in route.terms.get("headers", {}).items():
        yield _parameter(name, about, OpenApiParameter.HEADER)
    if route.is_for_players:
        yield OpenApiParameter(
            "Retry-After", int, "header", description="Seconds to wait.", response=[429]
        )


def _parameter(name: str, about: About, place: Any) -> OpenApiParameter:
    schema = {"type": "string", **about.keywords}
    is_required, words = schema.pop("required", False), schema.pop("description", "")
    examples = [OpenApiExample("Example", each) for each in schema.pop("examples", ())]
    return OpenApiParameter(name, schema, place, is_required, words, examples=examples)


def _refusals(route: Route, schemas: Schemas) -> Iterator[tuple[int, OpenApiResponse]]:
    is_write = route.method != "GET"
    usual = [_MALFORMED, _TOO_LARGE] if is_write else [_MALFORMED]
    usual += [_UNKNOWN_CALLER, _TOO_FAST] if route.is_for_players else []
    usual += [_NO_CSRF_TOKEN] if route.is_for_players and is_write else []
    usual += [_NOT_FOUND] if "{" in route.path else []
    by_status: dict[int, dict[str, str]] = defaultdict(dict)
    for status, code, message in (*route.terms.get("refusals", ()), *usual):
        by_status[status].setdefault(code, message)
    schema = schemas.of(route.terms.get("refusal_type", ErrorReply))
    for status, messages in sorted(by_status.items()):
        examples = [
            OpenApiExample(
                code, {"error": {"code": code, "message": message}}, status_codes=[status]
            )
            for code, message in messages.items()
        ]
        codes = ", ".join(f"`{code}`" for code in messages)
        yield status, OpenApiResponse(schema, f"{HTTPStatus(status).phrase}: {codes}.", examples)
