"""What an app says of each of its routes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any, NamedTuple

from django.apps import apps
from django.utils.module_loading import module_has_submodule
from rest_framework.serializers import Serializer

from common.api import API_PREFIX
from common.openapi.shapes import Shape, text

JSON = "application/json"
TEXT = "text/plain"
CURSOR = {"cursor": text("", "The `next` of the page before.").usually_absent}


@dataclass(frozen=True)
class Serialized:
    """A body that a serializer already defines. `notes` add to its fields, or add fields."""

    serializer: type[Serializer[Any]]
    example: Mapping[str, Any]
    notes: Mapping[str, Shape] = field(default_factory=dict)


Payload = Shape | Serialized


class Refused(NamedTuple):
    status: int
    code: str
    message: str


@dataclass(frozen=True)
class Route:
    """The refusals that any route may give, such as 400 and 429, go without saying."""

    line: str
    """Such as "POST /games/{gameId}/move", under the API's prefix."""
    name: str
    """Its operationId, which generated clients take as their method's name."""
    summary: str
    _: KW_ONLY
    reply: Payload | Mapping[str, Payload] | None
    """JSON; or a payload for each media type; or nothing."""
    status: int = 200
    about: str = ""
    body: Payload | None = None
    query: Mapping[str, Shape] = field(default_factory=dict)
    takes_a_move: bool = False
    """Then the rules judge its body's keys. Otherwise a key that isn't listed here is refused."""
    ignores: Sequence[str] = ()
    """Keys that clients send out of habit, and that could change nothing here."""
    headers: Mapping[str, Shape] = field(default_factory=dict)
    other_statuses: Mapping[int, str] = field(default_factory=dict)
    """Successes with no body."""
    refusals: Sequence[Refused] = ()
    beside_error: Mapping[str, Shape] = field(default_factory=dict)
    is_public: bool = False
    """Read only for a route that is not DRF's. A DRF view's permissions speak for themselves."""
    prefix: str = API_PREFIX.rstrip("/")

    @property
    def method(self) -> str:
        return self.line.split()[0]

    @property
    def path(self) -> str:
        return self.prefix + self.line.split()[1]

    @property
    def is_for_players(self) -> bool:
        """Providers call routes outside the API, and sign their requests in ways of their own."""
        return self.path.startswith(API_PREFIX)

    @cached_property
    def body_keys(self) -> list[str]:
        if isinstance(self.body, Serialized):
            return list({**self.body.serializer().fields, **self.body.notes})
        return list(self.body.schema.get("properties", ())) if self.body else []

    @property
    def replies(self) -> Mapping[str, Payload]:
        return {JSON: self.reply} if isinstance(self.reply, Payload) else self.reply or {}


def route_key(method: str, path: str) -> str:
    """The same whatever a path's parameters are called."""
    return f"{method} {re.sub(r'{[^}]*}', '{}', path)}"


def described_routes() -> Iterator[tuple[str, Route]]:
    """Each with its section's title. `ROUTES` is a dict of those."""
    for app in apps.get_app_configs():
        if module_has_submodule(app.module, "schema"):
            for section, routes in getattr(
                import_module(f"{app.name}.schema"), "ROUTES", {}
            ).items():
                yield from ((section, route) for route in routes)
