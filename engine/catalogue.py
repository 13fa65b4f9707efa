"""Every game that the engine plays. A new game is added here, and nowhere else."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from engine.laundry import Laundry
from engine.rules import Rules
from engine.tactics import Tactics
from engine.ultimate import Ultimate

_ALL: tuple[Rules[Any], ...] = (
    Ultimate(),
    Tactics(),
    Laundry(),
)

games: Mapping[str, Rules[Any]] = MappingProxyType({rules.name: rules for rules in _ALL})
