from gridlock.management.tool_command import ToolCommand as Command

__all__ = ["Command"]
