"""Fair play in the admin. No row is edited: each act asks for a reason and calls a service."""

from fairplay.admin import flags, reports, sanctions

__all__ = ["flags", "reports", "sanctions"]
