"""The providers that `PAYMENT_PROVIDERS` lists. Nothing else in the wallet knows their names."""

from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from common.errors import Refusal

if TYPE_CHECKING:
    from wallet.store.provider import Provider, Seller


@cache
def _load(path: str) -> "Provider":
    provider: Provider = import_string(path)()
    return provider


def providers() -> dict[str, "Provider"]:
    return {each.name: each for each in map(_load, settings.PAYMENT_PROVIDERS)}


def sellers() -> dict[str, "Seller"]:
    return {name: seller for name, each in providers().items() if (seller := each.as_seller())}


def provider_choices() -> list[tuple[str, str]]:
    return [(each.name, each.label) for each in providers().values()]


class ProviderOff(Refusal):
    """The player reads `message`. Which provider is off, and why, is for the host: `str()`."""

    def __init__(self, why: str) -> None:
        super().__init__(409, "provider_off", _("Payments on this site are off just now."))
        self.args = (why,)


def provider_off(label: str) -> Refusal:
    return ProviderOff(_("%(name)s is not connected to this site.") % {"name": label})


def provider_named(name: str) -> "Provider":
    """A row can outlive its provider's registration. No other provider stands in for it."""
    if provider := providers().get(name):
        return provider
    raise provider_off(name)


def seller_named(name: str) -> "Seller":
    seller = sellers().get(name)
    if seller is None or not seller.is_on():
        raise provider_off(seller.label if seller else name)
    return seller


def open_seller() -> "Seller":
    """The one that takes new orders: the first that is connected."""
    listed = list(sellers().values())
    if seller := next((each for each in listed if each.is_on()), None):
        return seller
    raise provider_off(listed[0].label if listed else _("A payment provider"))


def ad_provider() -> "Provider | None":
    """The one whose word pays for an ad, if it is connected."""
    provider = providers().get(settings.AD_REWARDS_VIA)
    return provider if provider and provider.is_on() else None
