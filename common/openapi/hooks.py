"""drf-spectacular's hooks, which join the apps' descriptions to the routes that exist."""

from typing import Any

from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.views import APIView

from common.openapi.operations import ERROR, decorator_for
from common.openapi.routes import Route, Serialized, described_routes, route_key
from common.openapi.shapes import Shape, components_of

Endpoint = tuple[str, str, str, Any]
"""A path, its pattern, a method and a view."""


def describe_endpoints(endpoints: list[Endpoint]) -> list[Endpoint]:
    views = {route_key(method, path): view.cls for path, _pattern, method, view in endpoints}
    described = []
    for section, route in described_routes():
        view = _stand_in(route, section, views.get(route_key(route.method, route.path)))
        described.append((route.path, route.path, route.method, view))
    return described


def add_components(result: dict[str, Any], **_rest: Any) -> dict[str, Any]:
    schemas = result["components"].setdefault("schemas", {})
    shapes = [ERROR]
    for _section, route in described_routes():
        for payload in (route.body, *route.replies.values(), *route.beside_error.values()):
            if isinstance(payload, Shape):
                shapes.append(payload)
            elif isinstance(payload, Serialized):
                shapes += payload.notes.values()
                fields = schemas[payload.serializer.__name__]["properties"]
                for key, note in payload.notes.items():
                    fields[key] = {**fields.get(key, {}), **note.schema}
    result["components"]["schemas"] = dict(sorted((schemas | components_of(shapes)).items()))
    return result


def _stand_in(route: Route, section: str, real: type[APIView] | None) -> Any:
    """A view that is only ever inspected. Streams and webhooks have no DRF view of their own."""

    def handler(self: APIView) -> None: ...

    members: dict[str, Any] = {route.method.lower(): decorator_for(route, section)(handler)}
    if not route.is_for_players:
        members |= {"authentication_classes": [], "permission_classes": []}
    elif real is None:
        members["permission_classes"] = [AllowAny if route.is_public else IsAuthenticated]
    view: type[APIView] = type(route.name, (real or APIView,), members)
    return view.as_view()
