"""Where a purchase was paid for, by name, and the pages that its buyer has there."""

from wallet.models import Purchase, Subscription
from wallet.registry import providers
from wallet.store.provider import Storefront


def _storefront(store: str) -> Storefront:
    known = (each.storefronts[store] for each in providers().values() if store in each.storefronts)
    return next(known, Storefront(store.replace("_", " ").title()))


def store_name(store: str) -> str:
    return _storefront(store).label


def where_to_ask(purchase: Purchase) -> str | None:
    """The app store's own page of purchases, which has its receipts and its refunds."""
    return _storefront(purchase.store).purchases_url


def where_to_cancel(held: Subscription) -> str | None:
    """For a pass that was bought in an app store."""
    storefront = _storefront(held.store)
    return storefront.passes_url or storefront.purchases_url
