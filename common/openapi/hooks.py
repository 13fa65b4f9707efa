"""drf-spectacular's hooks. It reads the bodies' serializers, and is handed the other schemas."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from rest_framework.views import APIView

from common.api.routes import Route, all_routes
from common.errors import ErrorReply
from common.openapi.operations import decorator_for, replies_of
from common.openapi.schemas import Schemas

Endpoint = tuple[str, str, str, Any]
"""A path, its pattern, a method and a view."""


@cache
def schemas() -> Schemas:
    return Schemas(each for route in all_routes().values() for each in _types_of(route))


def describe_endpoints(endpoints: list[Endpoint]) -> list[Endpoint]:
    return [(each.path, each.path, each.method, _stand_in(each)) for each in all_routes().values()]


def add_components(result: dict[str, Any], **_rest: Any) -> dict[str, Any]:
    bodies = result["components"]["schemas"]
    for body in filter(None, (route.serializer for route in all_routes().values())):
        fields = bodies[body.__name__]["properties"]
        fields |= {key: fields.get(key, {}) | note.keywords for key, note in body.notes.items()}
    result["components"]["schemas"] = dict(sorted((bodies | schemas().components).items()))
    return result


def _types_of(route: Route) -> Iterator[Any]:
    yield from replies_of(route).values()
    yield from (shape for _about, shape in route.terms.get("other_statuses", {}).values() if shape)
    yield route.terms.get("refusal_type", ErrorReply)
    if "body" in route.terms and not route.serializer:
        yield route.terms["body"]


def _stand_in(route: Route) -> Any:
    """A view that is only ever inspected, since not every route is served by DRF."""

    def handler(self: APIView) -> None: ...

    members = {route.method.lower(): decorator_for(route, schemas())(handler)}
    view: type[APIView] = type(route.name, (APIView,), members)
    return view.as_view()
