"""Everything that the site answers, found by looking and not from a list."""

import inspect
from collections import defaultdict
from urllib.parse import urlsplit

from django.contrib import admin
from django.urls import get_resolver, resolve, reverse
from django.views.generic import RedirectView
from django.views.generic.edit import ProcessFormView

from gridlock import router
from gridlock.probes import PROBES
from matches.api import move

ANY_ID = defaultdict(lambda: "1" * 12)
# These only hand the request to the same view's GET or POST.
ALIASES = {
    ProcessFormView.put,
    *(getattr(RedirectView, method) for method in ("post", "put", "patch", "delete")),
}


def every_route():
    """As "METHOD pattern". An admin list has a route for each of its actions."""
    routes = {
        f"{method} {pattern}"
        for pattern, view in _views(get_resolver().url_patterns)
        for method in _methods_of(view)
    }
    for model, model_admin in admin.site._registry.items():
        rows = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        routes |= {f"POST {rows[1:]} {name}" for _, name, _ in model_admin._get_base_actions()}
    routes |= {f"GET {path}" for path in PROBES}
    routes |= {f"GET {pattern.pattern}" for pattern, _handler in router.STREAMS}
    return routes | {f"POST {move.ROUTE.pattern}"}


def route_of(row):
    path = urlsplit(row.address.format_map(ANY_ID)).path
    if row.by_router:
        patterns = [*(pattern for pattern, _handler in router.STREAMS), move.ROUTE]
        return f"{row.method} {next(each.pattern for each in patterns if each.fullmatch(path))}"
    if path in PROBES:
        return f"{row.method} {path}"
    found = resolve(path)
    is_action = row.method == "POST" and (found.url_name or "").endswith("_changelist")
    return f"{row.method} {found.route}" + (f" {row.sends['action']}" if is_action else "")


def _views(patterns, prefix=""):
    for each in patterns:
        pattern = str(each.pattern)
        pattern = prefix + pattern.removeprefix("^") if prefix else pattern
        if hasattr(each, "url_patterns"):
            yield from _views(each.url_patterns, pattern)
        else:
            yield pattern, each


def _methods_of(route):
    if (route.name or "").endswith(("_changelist", "_history")):
        return {"GET"}  # Neither reads a POST, apart from a list's actions.
    view = route.callback
    while view:
        if view_class := getattr(view, "view_class", None):
            handlers = {
                name: getattr(view_class, name, None) for name in view_class.http_method_names
            }
            named = {name for name, handler in handlers.items() if handler not in {None, *ALIASES}}
            return {name.upper() for name in named} - {"HEAD", "OPTIONS"}
        if inspect.isfunction(view) and "request_method_list" in view.__code__.co_freevars:
            return set(inspect.getclosurevars(view).nonlocals["request_method_list"]) - {"HEAD"}
        view = getattr(view, "__wrapped__", None)
    return {"GET", "POST"}
