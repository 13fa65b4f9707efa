from collections.abc import Callable
from hashlib import sha256


def digest(*parts: object) -> bytes:
    """The only source of chance in a game: SHA-256 of the parts, joined by colons."""
    return sha256(":".join(map(str, parts)).encode()).digest()


def digests_after(*parts: object) -> Callable[[int], bytes]:
    """A quicker `digest`, for many that differ only in a last number."""
    start = ":".join(map(str, (*parts, ""))).encode()
    return lambda last: sha256(b"%b%d" % (start, last)).digest()
