"""Every version of every game. A new one is added here, and nowhere else."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from engine.laundry import Laundry
from engine.rules import Rules
from engine.tactics import Tactics
from engine.ultimate import Ultimate
from engine.values import is_int

EVERY_VERSION: tuple[Rules[Any], ...] = (
    Ultimate(),
    Tactics(),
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
