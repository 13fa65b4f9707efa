"""Telling subscribers of a new price, once. An app store tells its own."""

from django.db import transaction
from django.db.models import OuterRef, Q, Subquery
from django.utils.translation import gettext_lazy as _

from common.db.batches import in_batches
from common.db.locks import locked
from wallet.models import Order, Product, Shop, Subscription
from wallet.models.store import RENEWING_HERE
from wallet.store.letters import write_to


def tell_of_list_prices() -> None:
    """A pass keeps the price that it was sold at, so this says what leaving would change."""
    if not Shop.current().mails_price_changes:
        return
    as_sold = Subquery(Order.objects.filter(pk=OuterRef("order")).values("cents"))
    for product in Product.objects.filter(kind=Product.Kind.PASS):
        renewing = Subscription.objects.filter(RENEWING_HERE, product=product)
        renewing.filter(known_list_cents=None).update(known_list_cents=as_sold)
        # An index can find two ranges, but not all that differs from one value.
        differs = Q(known_list_cents__lt=product.cents) | Q(known_list_cents__gt=product.cents)
        for subscription in in_batches(renewing.filter(differs)):
            _tell(subscription.pk, product.cents, is_own_price=False)


def tell_of_renewal_price(subscription: Subscription, cents: int) -> bool:
    """The seller says what it will charge next. Tax, or an edit on its site, can change that."""
    return Shop.current().mails_price_changes and _tell(subscription.pk, cents, is_own_price=True)


@transaction.atomic
def _tell(subscription_id: int, cents: int, *, is_own_price: bool) -> bool:
    row = Subscription.objects.filter(RENEWING_HERE, pk=subscription_id)
    subscription = locked(row).first()
    last_paid = subscription.purchases.order_by("paid_until").last() if subscription else None
    if subscription is None or last_paid is None:
        return False
    field = "known_renewal_cents" if is_own_price else "known_list_cents"
    known = getattr(subscription, field)
    row.update(**{field: cents})
    if cents == (last_paid.cents if known is None else known):
        return False
    subject = _("Your pass's price is changing") if is_own_price else _("The pass has a new price")
    context = {"pass": subscription, "last_paid": last_paid, "cents": cents, "is_own": is_own_price}
    write_to(
        subscription.wallet_id,
        subject,
        "wallet/mail/price_change.txt",
        shop=Shop.current(),
        **context,
    )
    return True
