"""Cat Laundry: a duel of colours on a wall of sixteen washing machines."""

from engine.laundry.rules import Laundry

__all__ = ["Laundry"]
