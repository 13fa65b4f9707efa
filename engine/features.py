"""Pieces of a view as numbers from 0 to 1, for each game's `features`."""

from collections.abc import Container, Iterable


def marks(places: Iterable[object], marked: Container[object]) -> list[float]:
    return [float(place in marked) for place in places]


def share(amount: float, most: float) -> float:
    return min(1.0, max(0.0, amount / most))


def seats_from(seat: int, players: int) -> list[int]:
    """The viewer and then the others in turn, so that one network can play every seat."""
    return [(seat + step) % players for step in range(players)]
