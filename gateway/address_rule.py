"""Where a push may go. These are pure functions: nothing here looks a name up or connects."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.utils.translation import gettext as _
from yarl import URL

MOST_URL_CHARACTERS = 2000
HTTPS_PORT = 443
FIRST_UNPRIVILEGED_PORT = 1024

_GLOBAL_UNICAST = ip_network("2000::/3")
# Python calls parts of these global. They are for protocols, relays, tunnels and documents.
_SPECIAL = [
    ip_network(block)
    for block in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")
]
# The last label starts with a letter, which rules out 127.1 and other spellings of a number.
_DOMAIN = re.compile(r"(?=.{4,254}$)([a-z0-9_-]{1,63}\.)+[a-z][a-z0-9-]{1,62}\.?")


def may_connect(address: str, *, is_https: bool, is_local: bool) -> bool:
    """Asked of the numeric address at the moment of connecting, whatever name led to it."""
    number = _number(address)
    if number is None:
        return False
    if number.is_loopback:
        return is_local
    if isinstance(number, IPv6Address) and number not in _GLOBAL_UNICAST:
        return False
    is_special = number.is_multicast or any(number in block for block in _SPECIAL)
    return is_https and number.is_global and not is_special


def fault_in_url(text: str, *, is_local: bool) -> str | None:
    """Why this can't be a callback, as far as can be told without looking its name up."""
    if len(text) > MOST_URL_CHARACTERS:
        return _("A callback has at most %d characters.") % MOST_URL_CHARACTERS
    try:
        url = URL(text)
        host, port = url.raw_host, url.port
    except ValueError:
        host = port = None
    if not host or not port or url.scheme not in ("http", "https") or not _is_one_word(text):
        return _("A callback is a whole address, such as https://example.com/gridlock.")
    if url.raw_user is not None or url.raw_password is not None:
        return _("A callback has no user or password in it. Use a bearer token instead.")
    number, is_https = _number(host), url.scheme == "https"
    if is_local and (host == "localhost" or (number and number.is_loopback)):
        return None
    is_public = may_connect(host, is_https=True, is_local=False) if number else _is_domain(host)
    if not (is_https and is_public):
        if is_local:
            return _("A callback is a public HTTPS address, or one on localhost. Or poll instead.")
        return _("A callback is a public HTTPS address. If you have none, poll instead.")
    if port != HTTPS_PORT and port < FIRST_UNPRIVILEGED_PORT:
        return _("A callback's port is 443, or 1024 and up.")
    return None


def _is_one_word(text: str) -> bool:
    return text.isprintable() and " " not in text and "\\" not in text


def _is_domain(host: str) -> bool:
    return bool(_DOMAIN.fullmatch(host)) and not host.rstrip(".").endswith(".localhost")


def _number(address: str) -> IPv4Address | IPv6Address | None:
    try:
        number = ip_address(address)
    except ValueError:
        return None
    return (number.ipv4_mapped or number) if isinstance(number, IPv6Address) else number
