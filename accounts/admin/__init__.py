from accounts.admin import logins, players

__all__ = ["logins", "players"]
