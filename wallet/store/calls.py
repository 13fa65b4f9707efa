"""Every call to a provider is made inside `calling`, and never inside a transaction."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import Refusal
from common.web.outward import OutsideService, ServiceUnavailable
from wallet.models import ProviderFault
from wallet.store.incoming.messages import Unusable

logger = logging.getLogger(__name__)

LONGEST_REASON = 1000
_ADDRESS_OR_KEY = re.compile(r"\S+@\S+|\b[rs]k_\S+")


class ProviderError(Refusal):
    """The player reads `message`. `str()` and the provider's own `reason` are for the host."""

    def __init__(self, code: str, message: str, reason: str, retry_after: int | None) -> None:
        super().__init__(503, code, message, retry_after=retry_after)
        self.reason = _ADDRESS_OR_KEY.sub("…", reason[:LONGEST_REASON].replace("\0", ""))


class ProviderDown(ProviderError):
    """We don't know what became of the call. Asking again later is safe."""

    def __init__(self, label: str, reason: str = "") -> None:
        message = _("The payment service could not be reached. Try again shortly.")
        super().__init__("provider_unavailable", message, reason, retry_after=5)
        self.args = (_("%(name)s could not be reached. Try again shortly.") % {"name": label},)


class ProviderRefused(ProviderError):
    """It understood, and did nothing."""

    def __init__(self, label: str, reason: str) -> None:
        message = _("The payment service refused the request. Please contact us.")
        super().__init__("provider_refused", message, reason, retry_after=None)
        self.args = (_("%(name)s refused the request.") % {"name": label},)


class ProviderLacks(ProviderRefused):
    """It has no such object. That is an answer, and the caller decides whether it is a fault."""


class UnknownCustomer(ProviderLacks):
    """The customer that an order names is gone. The store forgets them, and tries again."""


def explained(error: Exception) -> str:
    """For staff and the log."""
    reason = error.reason if isinstance(error, ProviderError) else ""
    return f"{error} ({reason})" if reason else str(error)


@contextmanager
def calling(provider: str, service: OutsideService, action: str) -> Iterator[None]:
    """Limits the threads that wait for it, and keeps a failure's reason for the log and staff."""
    try:
        try:
            with service.call():
                yield
        except ServiceUnavailable:
            raise ProviderDown(service.name, _("Earlier calls are slow, or timed out.")) from None
        except Unusable as unreadable:
            # The provider may have acted, so this must not pass for a refusal.
            raise ProviderDown(service.name, unreadable.note) from None
    except ProviderLacks:
        raise
    except ProviderError as error:
        logger.warning("A call to %s failed (%s): %s", provider, action, error.reason)
        ProviderFault.objects.update_or_create(
            provider=provider,
            action=action,
            defaults={"reason": error.reason, "at": timezone.now()},
        )
        raise
