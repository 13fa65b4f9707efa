"""Local mode has no second factor and prints sign-in links, so it is assumed only when safe."""

import os
from ipaddress import ip_address

from django.core.exceptions import ImproperlyConfigured


def check_is_named(because_of: str) -> None:
    if not os.environ.get("GRIDLOCK_MODE"):
        raise ImproperlyConfigured(
            f"With {because_of}, name the mode: GRIDLOCK_MODE=production for a real site, "
            "or GRIDLOCK_MODE=local to try things out."
        )


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
