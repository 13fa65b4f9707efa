from hashlib import sha256


def digest(*parts: object) -> bytes:
    """The only source of chance in a game: SHA-256 of the parts, joined by colons."""
    return sha256(":".join(map(str, parts)).encode()).digest()
