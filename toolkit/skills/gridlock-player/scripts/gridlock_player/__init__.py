"""The client of a server's API, which the skill, `gridlock mcp` and `gridlock play` share.

The skill runs on whatever Python its host has: the standard library only, and 3.9 or later.
"""

from .memory import Memory
from .player import Player
from .server import Problem, Server
from .wording import exam_progress, exam_result

__all__ = ["Memory", "Player", "Problem", "Server", "exam_progress", "exam_result"]
