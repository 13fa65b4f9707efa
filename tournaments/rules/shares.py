"""Dividing the prizes. Those who are level split the ones that they cover between them."""

from collections.abc import Sequence
from itertools import groupby


def shares(prizes: Sequence[int], places: Sequence[int | None]) -> list[int]:
    """What each of `places`, best first, is due. Odd credits go one each to the earliest."""
    due: list[int] = []
    for _place, level in groupby(places):
        count = len(list(level))
        each, odd = divmod(sum(prizes[len(due) : len(due) + count]), count)
        due += [each + (index < odd) for index in range(count)]
    return due
