"""Google signs the query after percent-decoding, not the bytes that it sends."""

import base64
import json
import re
from contextlib import suppress
from urllib.parse import unquote_to_bytes

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ec import ECDSA
from cryptography.hazmat.primitives.hashes import SHA256
from django.utils.translation import gettext as _

from wallet.providers.admob.keys import key_with_id
from wallet.store.incoming.messages import Id, Message, Text, Time, Unusable, bad_signature

_TAIL = re.compile(r"([\w-]{1,200})(?:=|%3[dD]){0,2}&key_id=(\d{1,20})", re.ASCII)


class Callback(Message):
    ad_unit: Id
    transaction_id: Id
    timestamp: Time
    custom_data: Text = ""
    user_id: Text = ""


def verified_text(query: str) -> bytes:
    head, _marker, tail = query.rpartition("&signature=")
    parts = _TAIL.fullmatch(tail)
    if not (head and parts and (key := key_with_id(parts[2]))):
        raise bad_signature()
    # Some gateways respell a space as a plus.
    for spelling in dict.fromkeys([head, head.replace("+", " ")]):
        with suppress(InvalidSignature, ValueError):
            text = unquote_to_bytes(spelling)
            key.verify(base64.urlsafe_b64decode(parts[1] + "=="), text, ECDSA(SHA256()))
            return text
    raise bad_signature()


def callback_in(text: bytes) -> Callback:
    """From the signed text alone, since `&` and `%26` sign alike and a query parser would tell
    them apart. A repeated name was smuggled in by the app."""
    pairs = [pair.partition("=") for pair in text.decode(errors="replace").split("&")]
    fields = {name: value for name, _equals, value in pairs}
    if len(fields) != len(pairs):
        raise Unusable(_("It repeats a field."))
    return Callback.parse(json.dumps(fields))
