"""The site's key for Web Push (VAPID, RFC 8292), and a browser's keys (RFC 8291)."""

from collections.abc import Mapping

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _

from common.errors import malformed

_POINT_BYTES, _SECRET_BYTES = 65, 16


def site_key() -> ec.EllipticCurvePrivateKey:
    """Made from SECRET_KEY, so every process has the same one, and no backup holds it.

    Another SECRET_KEY also ends every session, and with those every subscription.
    """
    curve, seed = ec.SECP256R1(), salted_hmac("notifications.key", "", algorithm="sha256").digest()
    # With one bit fewer, any number is below the order of the curve.
    return ec.derive_private_key((int.from_bytes(seed) >> 1) + 1, curve)


def public_site_key() -> str:
    """As a browser takes it, for `applicationServerKey`."""
    point = site_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def checked_browser_keys(keys: Mapping[str, str]) -> dict[str, str]:
    try:
        point, secret = (urlsafe_base64_decode(keys[name]) for name in ("p256dh", "auth"))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        point = secret = b""
    if (len(point), len(secret)) != (_POINT_BYTES, _SECRET_BYTES):
        raise malformed(_("keys: send them as the browser's PushSubscription gives them."))
    return {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(secret)}
