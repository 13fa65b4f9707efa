"""A key that a route doesn't take is refused: passing over it would answer another question.

What a route takes is what its description in OpenAPI lists, so the two can't drift apart.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl

from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from common.errors import Refusal, malformed
from common.openapi.routes import Route, described_routes, route_key

if TYPE_CHECKING:
    from rest_framework.views import APIView

_MOST_CHARACTERS_QUOTED = 50


class KnownKeys(BaseThrottle):
    """It is listed as a throttle, since DRF runs those for every view, once it knows the caller."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        pattern = request.resolver_match.route if request.resolver_match else ""
        method = "GET" if request.method == "HEAD" else request.method or ""
        if route := _routes().get(route_key(method, "/" + re.sub(r"<[^>]*>", "{}", pattern))):
            _checked_query(route, request.META.get("QUERY_STRING", ""))
            if not route.takes_a_move:
                _check_body(route, _keys_sent(route, request))
        return True


def query_for(route_name: str, query_string: bytes) -> dict[str, str]:
    """For the handlers that run outside Django."""
    route = next(route for route in _routes().values() if route.name == route_name)
    return _checked_query(route, query_string.decode("latin-1"))


@cache
def _routes() -> dict[str, Route]:
    return {route_key(route.method, route.path): route for _section, route in described_routes()}


def _checked_query(route: Route, query_string: str) -> dict[str, str]:
    query: dict[str, str] = {}
    for key, value in parse_qsl(query_string):
        if query.setdefault(key, value) != value:
            raise _refused(key, _("give it once."))
        # Libraries add `_` to get past caches, and JSON is what every route answers with.
        is_harmless = key in ("_", *route.ignores) or (key, value) == ("format", "json")
        if key in route.query or is_harmless:
            continue
        if key in route.body_keys:
            raise _refused(key, _("it goes in the body, not in the query."))
        listed = ", ".join(route.query) or _("nothing")
        raise _refused(key, _("this route's query doesn't take it. It takes %s.") % listed)
    return query


def _keys_sent(route: Route, request: Request) -> Iterable[str]:
    try:
        return list(request.data)
    except Refusal:
        if route.body:
            raise
        return ()  # Some clients send an empty form where there is nothing to say.


def _check_body(route: Route, keys: Iterable[str]) -> None:
    for key in keys:
        if key in route.body_keys or key in route.ignores:
            continue
        if key in route.query:
            raise _refused(key, _("it goes in the query, not in the body."))
        listed = ", ".join(route.body_keys) or _("nothing")
        raise _refused(key, _("this route's body doesn't take it. It takes %s.") % listed)


def _refused(key: str, sentence: str) -> Refusal:
    return malformed(f"{key[:_MOST_CHARACTERS_QUOTED]}: {sentence}")
