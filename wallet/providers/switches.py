"""Which providers the host has connected."""

from django.conf import settings
from django.utils.translation import gettext as _

from common.errors import Refusal
from wallet.models import Provider


class ProviderDown(Refusal):
    """We don't know what became of the call. Asking again later is safe."""

    def __init__(self, provider: Provider) -> None:
        message = _("%(name)s could not be reached. Try again shortly.") % {"name": provider.label}
        super().__init__(503, "provider_unavailable", message, retry_after=5)


def provider_off(provider: Provider) -> Refusal:
    message = _("%(name)s is not connected to this site.") % {"name": provider.label}
    return Refusal(409, "provider_off", message)


def stripe_is_on() -> bool:
    return bool(settings.STRIPE_SECRET_KEY and settings.STRIPE_WEBHOOK_SECRET)


def revenuecat_is_on() -> bool:
    return bool(settings.REVENUECAT_WEBHOOK_AUTH or settings.REVENUECAT_WEBHOOK_SECRET)


def admob_is_on() -> bool:
    return bool(settings.ADMOB_AD_UNITS)


def ads_are_on() -> bool:
    return admob_is_on() if settings.AD_REWARDS_VIA == Provider.ADMOB else revenuecat_is_on()
