"""Every authentic message is committed first; then it is acted on and marked done, together."""

from hashlib import sha256

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.db.locks import locked
from common.errors import Refusal
from wallet.models import ProviderEvent
from wallet.registry import provider_named
from wallet.store.calls import explained
from wallet.store.incoming.messages import Envelope, Unusable

Status = ProviderEvent.Status


def receive(provider: str, message: Envelope) -> ProviderEvent:
    event, _is_new = ProviderEvent.objects.get_or_create(
        provider=provider,
        event_id=message.id or f"sha256:{sha256(message.body).hexdigest()}",
        defaults={"type": message.kind, "body": message.body, "received_at": timezone.now()},
    )
    return process(event)


def process(event: ProviderEvent) -> ProviderEvent:
    """Safe to run again, and many times at once. Any failure leaves the event unfinished."""
    if event.is_finished:
        return event
    row = ProviderEvent.objects.filter(pk=event.pk)
    try:
        act = provider_named(event.provider).plan(bytes(event.body))
        with transaction.atomic():
            if not locked(row).get().is_finished:
                outcome = act()
                row.update(status=Status.DONE, note=outcome.note, wallet=outcome.wallet)
                # A body can hold the name and address of somebody who has had them erased.
                if outcome.forgets_buyer or (outcome.wallet and outcome.wallet.closed_at):
                    row.update(body=b"")
    except Unusable as why:
        row.unfinished().update(status=Status.WAITING, note=why.note, wallet=why.wallet)
    except Refusal as refused:
        row.unfinished().update(note=explained(refused))
        raise
    return row.get()


def replay(event: ProviderEvent) -> ProviderEvent:
    row = ProviderEvent.objects.filter(pk=event.pk)
    row.filter(status=Status.DISMISSED).update(status=Status.WAITING)
    return process(row.get())


def dismiss(event: ProviderEvent, reason: str) -> None:
    unfinished = ProviderEvent.objects.filter(pk=event.pk).unfinished()
    if not unfinished.update(status=Status.DISMISSED, note=reason):
        raise Refusal(409, "event_finished", _("That event has already been dealt with."))
    ProviderEvent.objects.filter(pk=event.pk, wallet__closed_at__isnull=False).update(body=b"")
