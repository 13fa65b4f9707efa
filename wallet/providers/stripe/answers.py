"""What Stripe answers is put as the event that it stands for, and so takes the same path."""

from datetime import datetime

from pydantic_core import to_json

from wallet.providers.stripe import api
from wallet.providers.stripe.objects import StripeObject
from wallet.store.incoming import inbox
from wallet.store.incoming.messages import Envelope


def as_event(kind: str, subject: StripeObject, at: datetime, state: str = "") -> None:
    """The same news of the same object has the same id, so it is stored once."""
    event = {
        "type": kind,
        "created": at,
        "livemode": api.has_live_key(),
        "data": {"object": subject},
    }
    event_id = f"{kind}:{subject.id[:180]}:{state[:30]}"
    inbox.receive(api.NAME, Envelope(to_json(event), event_id, f"{kind} (asked for)"))
