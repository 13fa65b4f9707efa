"""Serves the declared routes through DRF, which finds the caller, throttles and renders."""

import re
from collections import defaultdict
from importlib import import_module
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.urls import URLPattern, path
from rest_framework.permissions import BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api.known_keys import check_keys
from common.api.routes import TEXT, Route, declared


class RoutesView(APIView):
    """One address, with a route for each of its methods."""

    routes: dict[str, Route]

    @property
    def route(self) -> Route | None:
        return self.routes.get("GET" if self.request.method == "HEAD" else str(self.request.method))

    def get_permissions(self) -> list[BasePermission]:
        routes = [self.route] if self.route else self.routes.values()
        return [] if all(route.is_public for route in routes) else [IsAuthenticated()]

    def answer(self, request: Request, **arguments: str) -> HttpResponseBase:
        assert self.route
        assert self.route.view
        check_keys(self.route, request)
        reply = self.route.view(request, **arguments)
        status = self.route.terms.get("status", 204 if reply is None else 200)
        if isinstance(reply, HttpResponseBase):
            return reply
        if isinstance(reply, str):
            return HttpResponse(reply, content_type=f"{TEXT}; charset=utf-8", status=status)
        return Response(reply, status=status)


def api_urls(*modules: str) -> list[URLPattern]:
    """Of the routes that these modules declare. `/agents/me` is tried before `/agents/{id}`."""
    for module in modules:
        import_module(module)
    by_path = defaultdict[str, dict[str, Route]](dict)
    for route in sorted(declared.values(), key=lambda route: route.path.count("{")):
        if route.view:
            by_path[route.path][route.method] = route
    return [_pattern(address, routes) for address, routes in by_path.items()]


def _pattern(address: str, routes: dict[str, Route]) -> URLPattern:
    members: dict[str, Any] = {method.lower(): RoutesView.answer for method in routes}
    if all(route.ignores_caller for route in routes.values()):
        members["authentication_classes"] = []
    name = next(iter(routes.values())).name
    view: type[APIView] = type(name, (RoutesView,), {**members, "routes": routes})
    pattern = re.sub(r"{(\w+)}", lambda found: f"<slug:{_snake_case(found[1])}>", address)
    return path(pattern.removeprefix("/"), view.as_view(), name=f"api_{_snake_case(name)}")


def _snake_case(name: str) -> str:
    return re.sub("([A-Z])", r"_\1", name).lower()
