"""Google's public keys. It retries a callback for only five seconds, so beat keeps them warm."""

import base64
import logging
from datetime import timedelta

import requests
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePublicKey
from cryptography.hazmat.primitives.serialization import load_der_public_key
from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from wallet.models import AdKeys, Provider
from wallet.providers.messages import Fields
from wallet.providers.switches import ProviderDown

logger = logging.getLogger(__name__)

TRUSTED_FOR = timedelta(hours=24)
PAUSE_BETWEEN_MISSES = timedelta(seconds=10)
TIMEOUT_SECONDS = 3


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
    try:
        response = requests.get(url, timeout=TIMEOUT_SECONDS)
        response.raise_for_status()
    except requests.RequestException as error:
        logger.warning("Could not fetch AdMob's keys: %s", type(error).__name__)
        raise ProviderDown(Provider.ADMOB) from None
    listed = Fields.parse(response.content)["keys"].each
    keys = {
        str(key["keyId"].count): key["base64"].text for key in listed if _load(key["base64"].text)
    }
    if not keys:
        logger.warning("AdMob's key server listed no usable key.")
        raise ProviderDown(Provider.ADMOB)
    AdKeys.objects.update_or_create(url=url, defaults={"keys": keys, "fetched_at": timezone.now()})
    return keys


def _load(encoded: str) -> EllipticCurvePublicKey | None:
    try:
        key = load_der_public_key(base64.b64decode(encoded))
    except (ValueError, UnsupportedAlgorithm):
        return None
    return key if isinstance(key, EllipticCurvePublicKey) else None
