"""The courier's steps by hand, with a made-up answer in place of the network."""

import json

from django.db.models import F

from gateway.courier.claims import claim_due
from gateway.courier.outcomes import conclude
from gateway.courier.parcels import pack
from gateway.courier.sending import Answer
from gateway.models import Delivery
from matches.models import Game, Seat

UNCALLED = "http://127.0.0.1:1024/never-called"


def next_parcel():
    (claim,) = claim_due(10)
    return pack(claim)


def answer(parcel, body=b"", status=200, **fields):
    """Returns the log's line."""
    raw = body if isinstance(body, bytes) else json.dumps(body).encode()
    conclude(parcel, Answer(status=status, body=bytearray(raw), **fields))
    return Delivery.objects.latest("id")


def pass_time(time):
    """As if it had gone by with no courier running."""
    Game.objects.update(deadline=F("deadline") - time)
    Seat.objects.update(
        push_due_at=F("push_due_at") - time, push_owed_since=F("push_owed_since") - time
    )
