"""Every authentic message is committed first; then it is acted on and marked done, together."""

from collections.abc import Callable
from hashlib import sha256

from django.db import transaction
from django.utils.translation import gettext as _

from common.db.locks import locked
from common.errors import Refusal
from wallet.models import Provider, ProviderEvent
from wallet.providers.admob import events as admob
from wallet.providers.messages import Act, Unusable
from wallet.providers.revenuecat import events as revenuecat
from wallet.providers.stripe import events as stripe

Status = ProviderEvent.Status

_PLANNERS: dict[str, Callable[[bytes], Act]] = {
    Provider.STRIPE: stripe.plan,
    Provider.REVENUECAT: revenuecat.plan,
    Provider.ADMOB: admob.plan,
}


def receive(provider: Provider, body: bytes, *, event_id: str = "", kind: str) -> ProviderEvent:
    """A message with no id of its own is known by its content."""
    event, _is_new = ProviderEvent.objects.get_or_create(
        provider=provider,
        event_id=event_id or f"sha256:{sha256(body).hexdigest()}",
        defaults={"type": kind, "body": body},
    )
    return process(event)


def process(event: ProviderEvent) -> ProviderEvent:
    """Safe to run again, and many times at once. Any failure leaves the event unfinished."""
    if event.is_finished:
        return event
    row = ProviderEvent.objects.filter(pk=event.pk)
    try:
        act = _PLANNERS[event.provider](bytes(event.body))
        with transaction.atomic():
            if not locked(row).get().is_finished:
                outcome = act()
                row.update(status=Status.DONE, note=outcome.note, wallet=outcome.wallet)
    except Unusable as why:
        row.unfinished().update(status=Status.WAITING, note=why.note, wallet=why.wallet)
    except Refusal as refused:
        row.unfinished().update(note=refused.message)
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
