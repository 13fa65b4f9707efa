from tournaments.admin import events, rows

__all__ = ["events", "rows"]
