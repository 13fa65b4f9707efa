"""Every version of every game. A new one is added here, and nowhere else."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from engine.laundry import Laundry
from engine.rules import Rules
from engine.tactics import Tactics
from engine.ultimate import Ultimate
from engine.values import is_int

EVERY_VERSION: tuple[Rules[Any], ...] = (
    Ultimate(version=1),
    Ultimate(version=2),
    Tactics(version=1),
    Tactics(version=2),
    Laundry(version=1),
    Laundry(version=2),
)
"""A game's latest version comes last."""

games: Mapping[str, Rules[Any]] = MappingProxyType({rules.name: rules for rules in EVERY_VERSION})
"""Each game's latest version."""


def rules_of(name: object, version: object = None) -> Rules[Any]:
    """The latest version unless one is named. Raises ValueError for what there is not."""
    if not isinstance(name, str) or name not in games:
        raise ValueError(f"Unknown game {name!r}. The games are: {', '.join(games)}.")
    if version is None:
        return games[name]
    for rules in EVERY_VERSION:
        if rules.name == name and is_int(version) and rules.version == version:
            return rules
    raise ValueError(f"Option 'rules_version': {games[name].title} has no version {version!r}.")


class Form(NamedTuple):
    """A game, or a variant of one that is rated apart. Levels and ratings go by form."""

    name: str
    title: str
    game: str
    options: Mapping[str, Any]


forms: Mapping[str, Form] = MappingProxyType(
    {
        form.name: form
        for rules in games.values()
        for form in (
            Form(rules.name, rules.title, rules.name, {}),
            *(Form(name, title, rules.name, options) for name, title, options in rules.rated_apart),
        )
    }
)


def form_named(name: object) -> Form:
    if not isinstance(name, str) or name not in forms:
        raise ValueError(f"Unknown game {name!r}. The games are: {', '.join(forms)}.")
    return forms[name]


def form_of(game: str, options: Mapping[str, Any]) -> str:
    """The name of a game's form, from its options or from a turn's board."""
    for form in rules_of(game).rated_apart:
        if all(options.get(name) == value for name, value in form.options.items()):
            return form.name
    return game
