"""A route is declared once, on its view. Its address, checks and description follow from that."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypedDict, TypeVar, Unpack

from django.urls import get_resolver

from common.api import API_PREFIX
from common.api.bodies import Body
from engine.shapes import About

JSON = "application/json"
TEXT = "text/plain"

View = TypeVar("View", bound=Callable[..., object])


class Refused(NamedTuple):
    status: int
    code: str
    message: str


class Terms(TypedDict, total=False):
    """What a route takes and gives, beyond its view's return type."""

    like: "Terms"
    """Terms that it shares with other routes."""
    is_public: bool
    """Strangers may call it too."""
    ignores_caller: bool
    """It is public, and reads no key, token or cookie."""
    status: int
    """200 by default, or 204 if the view returns None."""
    body: Any
    """A `Body`, or a type."""
    takes_a_move: bool
    """Then the rules judge its body's keys. Otherwise a key that isn't declared is refused."""
    query: Mapping[str, About]
    """Each is an optional string, unless it has another `type`, or `required=True`."""
    headers: Mapping[str, About]
    ignores: Sequence[str]
    """Keys that clients send out of habit, and that could change nothing here."""
    refusals: Sequence[Refused]
    """Those that any route may give, such as 400 and 429, go without saying."""
    refusal_type: Any
    replies: Mapping[str, Any]
    """A type for each media type, if the view makes its own response."""
    other_statuses: Mapping[int, tuple[str, Any]]
    """What each means, and its reply's type or None."""
    prefix: str


@dataclass(frozen=True)
class Route:
    section: str
    line: str
    """Such as "POST /games/{gameId}/move", under the API's prefix."""
    name: str
    """Its operationId, which generated clients take as their method's name."""
    words: str
    """A summary, and after a blank line whatever else a caller should know."""
    terms: Terms
    view: Callable[..., object] | None = None

    @property
    def method(self) -> str:
        return self.line.split()[0]

    @property
    def path(self) -> str:
        return self.terms.get("prefix", API_PREFIX.rstrip("/")) + self.line.split()[1]

    @property
    def is_for_players(self) -> bool:
        """Providers and allauth have routes outside the API, with checks of their own."""
        return self.path.startswith(API_PREFIX)

    @property
    def is_public(self) -> bool:
        return self.terms.get("is_public", False) or self.ignores_caller

    @property
    def ignores_caller(self) -> bool:
        return self.terms.get("ignores_caller", not self.is_for_players)

    @property
    def serializer(self) -> type[Body] | None:
        body = self.terms.get("body")
        return body if inspect.isclass(body) and issubclass(body, Body) else None

    @cached_property
    def body_keys(self) -> list[str]:
        if self.serializer:
            return list({**self.serializer().fields, **self.serializer.notes})
        return list(getattr(self.terms.get("body"), "__annotations__", ()))


declared: dict[str, Route] = {}


class Section(NamedTuple):
    """A heading of the API's reference, under which routes are declared."""

    title: str

    def route(self, line: str, name: str, **terms: Unpack[Terms]) -> Callable[[View], View]:
        """Serves a view, whose docstring describes it and whose return type is its reply.

        `{gameId}` in the line is passed as `game_id`. A `str` is sent as text, and None as 204.
        """

        def declare(view: View) -> View:
            self._add(
                Route(self.title, line, name, inspect.getdoc(view) or "", _whole(terms), view)
            )
            return view

        return declare

    def describe(self, line: str, name: str, words: str, **terms: Unpack[Terms]) -> None:
        """For a route that has a handler of its own, such as a stream or a webhook."""
        self._add(Route(self.title, line, name, inspect.cleandoc(words), _whole(terms)))

    def _add(self, route: Route) -> None:
        if declared.setdefault(route.name, route) is not route:
            raise ValueError(f"Two routes are named {route.name}.")


def _whole(terms: Terms) -> Terms:
    return terms["like"] | terms if "like" in terms else terms


def all_routes() -> dict[str, Route]:
    get_resolver().url_patterns  # noqa: B018 - Loading the URLs imports every view.
    return declared
