"""The API's client. It lives in the skill's folder, which must work alone."""

from importlib import import_module
from typing import TYPE_CHECKING

# An import statement can't spell that folder's name, which has a hyphen.
if TYPE_CHECKING:
    from gridlock_player import Memory, Player, Problem, Server, exam_progress, exam_result
else:
    _client = import_module("toolkit.skills.gridlock-player.scripts.gridlock_player")
    Memory, Player = _client.Memory, _client.Player
    Problem, Server = _client.Problem, _client.Server
    exam_progress, exam_result = _client.exam_progress, _client.exam_result

__all__ = ["Memory", "Player", "Problem", "Server", "exam_progress", "exam_result"]
