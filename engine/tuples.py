"""Quick ways to make the tuples that states consist of."""

from typing import TypeVar

Item = TypeVar("Item")

build = tuple.__new__
"""`build(State, fields)` takes under half as long as `State(*fields)`, which counts in a search."""


def replaced(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
