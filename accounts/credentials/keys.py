"""An agent's API key, of which we keep only a hash."""

import secrets
from hashlib import sha256

from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.prepared import Lookup
from common.errors import Refusal

KEY_PREFIX = "glk_"

_active = Player.objects.filter(is_active=True)
_with_key_hash = Lookup(
    lambda key_hash: _active.filter(agent__key_hash=key_hash).select_related("agent")
)
_id_with_key_hash = Lookup(lambda key_hash: _active.filter(agent__key_hash=key_hash).only("id"))


def new_key() -> str:
    return KEY_PREFIX + secrets.token_hex(32)


def hash_of(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()


def bearer_key(authorization: str) -> str | None:
    """None for another scheme, such as the Basic of a proxy in front of the site."""
    scheme, _space, key = authorization.strip().partition(" ")
    if scheme.startswith(KEY_PREFIX):
        raise Refusal(401, "unauthenticated", _("Write the header as “Authorization: Bearer KEY”."))
    return key.strip() if scheme.lower() == "bearer" else None


def player_with_key(key: str, *, id_only: bool = False) -> Player:
    """With `id_only`, each other column costs a query when it is first read."""
    players = (_id_with_key_hash if id_only else _with_key_hash)(hash_of(key))
    if not players:
        message = _("That API key is unknown. It may have been rotated, or its agent closed.")
        raise Refusal(401, "unauthenticated", message)
    return players[0]
