"""Gridlock Tactics: five pieces a side, four nodes, a secret shop and fog of war."""

from engine.tactics.rules import Tactics

__all__ = ["Tactics"]
