"""Who is calling, for limits. uvicorn has already applied trusted proxies' headers."""

from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings


def address_key(remote_address: str) -> str | None:
    """The unit that one caller controls, or None where limits by address are lifted."""
    try:
        address = ip_address(remote_address)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if address.is_loopback and settings.GRIDLOCK_IS_LOCAL:
        return None
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False) if int(address) >> 32 else "::/64")
    return str(address)
