"""Google's public keys. It retries a callback for only five seconds, so beat keeps them warm."""

import base64
from datetime import timedelta

import requests
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePublicKey
from cryptography.hazmat.primitives.serialization import load_der_public_key
from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from common.web.outward import OutsideService
from wallet.models import AdKeys
from wallet.store.calls import ProviderDown, calling
from wallet.store.incoming.messages import Message

NAME = "admob"
LABEL = "AdMob"
TRUSTED_FOR = timedelta(hours=24)
PAUSE_BETWEEN_MISSES = timedelta(seconds=10)
TIMEOUT_SECONDS = 3
SERVICE = OutsideService(LABEL, timeout_seconds=TIMEOUT_SECONDS)


class Key(Message):
    keyId: int
    base64: str


class KeyList(Message):
    keys: list[Key]


def key_with_id(key_id: str) -> EllipticCurvePublicKey | None:
    now = timezone.now()
    row = AdKeys.objects.filter(url=settings.ADMOB_KEYS_URL)
    keys = row.filter(fetched_at__gt=now - TRUSTED_FOR).values_list("keys", flat=True).first()
    # Anyone can name an unknown key, so only now and then does that lead to a fetch.
    rested = row.filter(Q(missed_at=None) | Q(missed_at__lte=now - PAUSE_BETWEEN_MISSES))
    if keys is None or (key_id not in keys and rested.update(missed_at=now)):
        keys = fetch_keys()
    return _load(keys.get(key_id, ""))


def fetch_keys() -> dict[str, str]:
    url = settings.ADMOB_KEYS_URL
    with calling(NAME, SERVICE, "fetch its keys"):
        try:
            response = requests.get(url, timeout=TIMEOUT_SECONDS)
            response.raise_for_status()
        except requests.RequestException as error:
            raise ProviderDown(LABEL, type(error).__name__) from None
        listed = KeyList.parse(response.content).keys
        keys = {str(key.keyId): key.base64 for key in listed if _load(key.base64)}
        if not keys:
            raise ProviderDown(LABEL, "It listed no usable key.")
    AdKeys.objects.update_or_create(url=url, defaults={"keys": keys, "fetched_at": timezone.now()})
    return keys


def _load(encoded: str) -> EllipticCurvePublicKey | None:
    try:
        key = load_der_public_key(base64.b64decode(encoded))
    except (ValueError, UnsupportedAlgorithm):
        return None
    return key if isinstance(key, EllipticCurvePublicKey) else None
