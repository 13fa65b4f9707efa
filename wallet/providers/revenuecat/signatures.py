"""The two proofs that RevenueCat can send: a shared secret, and a timed HMAC of the body."""

import hmac
import time

from wallet.store.incoming.messages import bad_signature

TOLERANCE_SECONDS = 300


def same_secret(given: str, expected: str) -> bool:
    # WSGI hands over a header's bytes as Latin-1.
    return hmac.compare_digest(given.encode("latin-1", "replace"), expected.encode())


def check_timed_hmac(header: str, body: bytes, secret: str) -> None:
    """The header is `t=seconds,v1=hex`, with one `v1` for each secret while they are rotated."""
    items = [item.strip().partition("=") for item in header.split(",")]
    stamp = next((value for name, _equals, value in items if name == "t"), "")
    if not (stamp.isascii() and stamp.isdecimal() and len(stamp) < 20):
        raise bad_signature()
    expected = hmac.new(secret.encode(), f"{stamp}.".encode() + body, "sha256").hexdigest()
    is_signed = any(same_secret(value, expected) for name, _equals, value in items if name == "v1")
    if not is_signed or abs(time.time() - int(stamp)) > TOLERANCE_SECONDS:
        raise bad_signature()
