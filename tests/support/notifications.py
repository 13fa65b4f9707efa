"""A browser's side of Web Push, and the sweep's and the courier's part done by hand."""

import asyncio
import json
import secrets
from unittest.mock import patch

from asgiref.sync import async_to_sync, sync_to_async
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.db.models import Q
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from common.web import lanes
from notifications.delivery.sweep import sweep
from notifications.models import Push
from notifications.pushing import pusher


class Browser:
    def __init__(self, endpoint):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": self.point, "auth": self.secret}
        self.subscription = {
            "endpoint": endpoint,
            "expirationTime": None,
            "keys": {name: urlsafe_base64_encode(key) for name, key in keys.items()},
        }

    def decrypt(self, body):
        """By RFC 8291 and RFC 8188, without the library that encrypted it."""
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        theirs = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), sender)
        shared = self.key.exchange(ec.ECDH(), theirs)
        material = _derive(shared, self.secret, b"WebPush: info\0" + self.point + sender, 32)
        key = _derive(material, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derive(material, salt, b"Content-Encoding: nonce\0", 12)
        return json.loads(
            AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")
        )


def _derive(material, salt, info, length):
    return HKDF(SHA256(), length, salt, info).derive(material)


def all_are_tried():
    return not Push.objects.filter(Q(due_at__lte=timezone.now()) | ~Q(holder="")).exists()


def notify(until=all_are_tried):
    """Sweeps, and runs the real courier, whose database work stays in the caller's transaction."""

    async def on_callers_thread(_lane, _caller, work, *args):
        return await sync_to_async(work)(*args)

    async def carry():
        async with asyncio.timeout(60), pusher.running():
            while not await sync_to_async(until)():  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    while sweep():
        pass
    if not until():
        with patch.object(lanes.Lane, "run", on_callers_thread):
            async_to_sync(carry)()
