"""What follows from a push service's answer."""

import logging
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from notifications.models import Device
from notifications.pushing.parcels import Parcel

logger = logging.getLogger(__name__)

FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 2, 600
_TRY_LATER = (408, 429)


class Answer(NamedTuple):
    status: int | None = None
    """None if none came."""
    retry_after: int = 0
    failure: str = ""


def conclude(parcel: Parcel, answer: Answer) -> None:
    status, is_app = answer.status or 0, parcel.device.type == Device.Type.APP
    # From the host's own service, a 404 is more likely a wrong address in the settings.
    if status == 410 or (status == 404 and not is_app):
        Device.objects.filter(pk=parcel.device.pk).delete()
        return
    if 200 <= status < 300:
        parcel.claim.row.delete()
        return
    if parcel.tries == 0:
        logger.warning("A push to %s failed: %s", parcel.claim.service, answer.failure or status)
    if 300 <= status < 500 and status not in _TRY_LATER and not is_app:
        parcel.claim.row.delete()  # The same request would be refused again.
        return
    wait = max(FIRST_RETRY_SECONDS * 2**parcel.tries, answer.retry_after)
    again = timezone.now() + timedelta(seconds=min(wait, LONGEST_RETRY_SECONDS))
    parcel.claim.row.update(holder="", due_at=again, tries=parcel.tries + 1)
