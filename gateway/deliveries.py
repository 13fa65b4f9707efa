"""The delivery log. A turn holds what only its seat may know, so it is the agent's and owner's."""

import re
import zlib
from collections.abc import Mapping
from typing import Any

import orjson
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.credentials.keys import KEY_PREFIX
from accounts.models import Notice, Player
from common.db.paging import Page, page_of
from common.errors import malformed
from gateway import limits
from gateway.events import is_json
from gateway.models import Delivery, Verdict
from gateway.shapes import LoggedDelivery
from toolkit.signing import SECRET_PREFIX

PAGE_SIZE = 20
FAULTS = "faults"
_HIDDEN = b"[hidden]"
_ONE_OF_OUR_SECRETS = re.compile(f"(?:{KEY_PREFIX}|{SECRET_PREFIX})[A-Za-z0-9+/=]+".encode())


def record(delivery: Delivery) -> None:
    """Faults are kept apart, so that a run of good moves doesn't push the one bug out."""
    delivery.save()
    alike = Delivery.objects.filter(agent=delivery.agent_id, is_fault=delivery.is_fault)
    beyond = alike.order_by("-id").values("id")[limits.DELIVERIES_KEPT :]
    alike.filter(id__lte=beyond[:1]).delete()


def clear_old_rows() -> None:
    now = timezone.now()
    Delivery.objects.filter(sent_at__lt=now - limits.DELIVERIES_KEPT_FOR).delete()
    Notice.objects.filter(created_at__lt=now - limits.NOTICES_KEPT_FOR).delete()


def without_secrets(outside: bytes, callback_token: str) -> bytes:
    """A framework's error page often repeats the request's headers, and its own settings."""
    if callback_token:
        outside = outside.replace(callback_token.encode(), _HIDDEN)
    return _ONE_OF_OUR_SECRETS.sub(_HIDDEN, outside)


def readable(outside: bytes) -> str:
    """Whatever isn't printable UTF-8 is spelt out, as \\x00, so that it can't steer a terminal."""
    text = outside.decode(errors="backslashreplace")
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def log_of(agent: Player, query: Mapping[str, Any]) -> Page[Delivery]:
    """Newest first. The query may have `cursor`, `gameId`, and `verdict`: one, or “faults”."""
    rows = agent.deliveries.all()
    if game_id := query.get("gameId"):
        rows = rows.filter(game_id=game_id)
    if (verdict := query.get("verdict")) == FAULTS:
        rows = rows.filter(is_fault=True)
    elif verdict in Verdict.values:
        rows = rows.filter(verdict=verdict)
    elif verdict:
        raise malformed(_("verdict: it is one of %s.") % ", ".join([FAULTS, *Verdict.values]))
    return page_of(rows, query.get("cursor"), size=PAGE_SIZE)


def sent_in(delivery: Delivery) -> bytes:
    return zlib.decompress(delivery.sent)


def may_hold_memo(delivery: Delivery) -> bool:
    """It errs towards yes, since a broken reply or an error page can quote one in any form."""
    if b"memo" in (sent_in(delivery) + bytes(delivery.reply)).lower():
        return True
    return delivery.agent.seats.filter(game=delivery.game_id).exclude(memo="").exists()


def excerpts_of(delivery: Delivery) -> tuple[str, str]:
    """The start of what was sent, and of what came back."""
    sent = sent_in(delivery)
    cut = "…" if len(sent) > limits.REPLY_BYTES_LOGGED else ""
    start = sent[: limits.REPLY_BYTES_LOGGED].decode(errors="ignore")
    return start + cut, readable(bytes(delivery.reply))


def delivery_as_json(delivery: Delivery) -> LoggedDelivery:
    sent = sent_in(delivery)
    return {
        "deliveryId": str(delivery.pk),
        "webhookId": delivery.webhook_id,
        "attempt": delivery.attempt,
        "event": delivery.event,
        "gameId": delivery.game_id or None,
        "host": delivery.host,
        "sentAt": delivery.sent_at,
        "verdict": delivery.verdict,
        "detail": delivery.detail,
        "status": delivery.status,
        "contentType": delivery.content_type or None,
        "reply": readable(bytes(delivery.reply)),
        "latencyMs": delivery.latency_ms,
        "sent": orjson.loads(sent) if is_json(sent) else sent.decode(),
    }
