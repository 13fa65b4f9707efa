from base64 import b64encode, urlsafe_b64encode
from urllib.parse import quote
from uuid import uuid4

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.test import Client

from tests.support.providers.loopback import Reply
from tests.support.providers.revenuecat import ms

AD_UNIT = "6347447696"


class FakeAdMob:
    """Google's key server, and callbacks signed as Google signs them."""

    def __init__(self, loopback):
        self.fetches, self.is_down, self.key_id = 0, False, 4_000_000_000
        self.settings = {"ADMOB_AD_UNITS": [AD_UNIT], "ADMOB_KEYS_URL": f"{loopback.url}/keys.json"}
        loopback.answer = self._answer
        self.rotate()

    def _answer(self, call):
        self.fetches += 1
        return Reply(self.published, 500 if self.is_down else 200)

    def rotate(self):
        self.key, self.key_id = ec.generate_private_key(ec.SECP256R1()), self.key_id + 1
        public = self.key.public_key().public_bytes(
            serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        self.published = {"keys": [{"keyId": self.key_id, "base64": b64encode(public).decode()}]}

    def callback(self, token, **changes):
        fields = {
            "ad_network": "5450213213286189855",
            "ad_unit": AD_UNIT,
            "custom_data": token,
            "reward_amount": "999",
            "reward_item": "credits",
            "timestamp": str(ms()),
            "transaction_id": uuid4().hex,
            **changes,
        }
        pairs = sorted((name, value) for name, value in fields.items() if value is not None)
        text = "&".join(f"{name}={value}" for name, value in pairs)
        signed = urlsafe_b64encode(self.key.sign(text.encode(), ec.ECDSA(hashes.SHA256())))
        query = "&".join(f"{name}={quote(value, safe='')}" for name, value in pairs)
        return f"{query}&signature={signed.decode().rstrip('=')}&key_id={self.key_id}"

    def send(self, query):
        return Client().get("/webhooks/admob", QUERY_STRING=query)

    def deliver(self, *queries):
        for query in queries:
            assert self.send(query).status_code == 200
