"""A key that a route doesn't declare is refused: passing over it would answer another question."""

from collections.abc import Iterable
from urllib.parse import parse_qsl

from django.utils.translation import gettext as _
from rest_framework.request import Request

from common.api.routes import Route, all_routes
from common.errors import Refusal, malformed

_MOST_CHARACTERS_QUOTED = 50


def check_keys(route: Route, request: Request) -> None:
    _checked_query(route, request.META.get("QUERY_STRING", ""))
    if not route.terms.get("takes_a_move"):
        _check_body(route, _keys_sent(route, request))


def query_for(route_name: str, query_string: bytes) -> dict[str, str]:
    """For the handlers that run outside Django."""
    return _checked_query(all_routes()[route_name], query_string.decode("latin-1"))


def _checked_query(route: Route, query_string: str) -> dict[str, str]:
    query: dict[str, str] = {}
    known, ignored = route.terms.get("query", {}), route.terms.get("ignores", ())
    for key, value in parse_qsl(query_string):
        if query.setdefault(key, value) != value:
            raise _refused(key, _("give it once."))
        # Libraries add `_` to get past caches, and JSON is what every route answers with.
        if key in ("_", *known, *ignored) or (key, value) == ("format", "json"):
            continue
        if key in route.body_keys:
            raise _refused(key, _("it goes in the body, not in the query."))
        listed = ", ".join(known) or _("nothing")
        raise _refused(key, _("this route's query doesn't take it. It takes %s.") % listed)
    return query


def _keys_sent(route: Route, request: Request) -> Iterable[str]:
    try:
        return list(request.data)
    except Refusal:
        if "body" in route.terms:
            raise
        return ()  # Some clients send an empty form where there is nothing to say.


def _check_body(route: Route, keys: Iterable[str]) -> None:
    for key in keys:
        if key in route.body_keys or key in route.terms.get("ignores", ()):
            continue
        if key in route.terms.get("query", {}):
            raise _refused(key, _("it goes in the query, not in the body."))
        listed = ", ".join(route.body_keys) or _("nothing")
        raise _refused(key, _("this route's body doesn't take it. It takes %s.") % listed)


def _refused(key: str, sentence: str) -> Refusal:
    return malformed(f"{key[:_MOST_CHARACTERS_QUOTED]}: {sentence}")
