"""Gridlock Ultimate: nested noughts and crosses for two to four, with eleven special moves."""

from engine.ultimate.rules import Ultimate

__all__ = ["Ultimate"]
