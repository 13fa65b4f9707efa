"""Who is calling, for limits. uvicorn has already applied trusted proxies' headers."""

from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.utils.crypto import salted_hmac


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


def address_hash(remote_address: str) -> str:
    """Equal for one caller's accounts. It is keyed: there are few enough addresses to try all."""
    key = address_key(remote_address)
    if key in (None, "unknown"):
        return ""
    return salted_hmac("common.addresses", str(key), algorithm="sha256").hexdigest()
