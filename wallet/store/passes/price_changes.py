"""Telling subscribers of a new price, once. An app store tells its own."""

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _

from common.db.batches import in_batches
from common.db.locks import locked
from wallet.models import PriceNotice, Shop, Subscription
from wallet.store.letters import write_to


def _renewing() -> QuerySet[Subscription]:
    return Subscription.objects.filter(
        status__in=[Subscription.Status.ACTIVE, Subscription.Status.PAST_DUE],
        renews=True,
        must_cancel=False,
        order__isnull=False,
    )


def tell_of_list_prices() -> None:
    """A pass keeps the price that it was sold at, so this says what leaving would change."""
    if not Shop.current().mails_price_changes:
        return
    told = PriceNotice.objects.filter(subscription=OuterRef("pk"), is_own_price=False)
    first_change = _renewing().filter(~Exists(told)).exclude(order__cents=F("product__cents"))
    later_change = _renewing().filter(Exists(told.exclude(cents=OuterRef("product__cents"))))
    for subscription in in_batches((first_change | later_change).order_by("pk")):
        _tell(subscription.pk, subscription.product.cents, is_own_price=False)


def tell_of_renewal_price(subscription: Subscription, cents: int) -> bool:
    """The seller says what it will charge next. Tax, or an edit on its site, can change that."""
    return Shop.current().mails_price_changes and _tell(subscription.pk, cents, is_own_price=True)


@transaction.atomic
def _tell(subscription_id: int, cents: int, *, is_own_price: bool) -> bool:
    subscription = locked(Subscription.objects.filter(pk=subscription_id)).get()
    last_paid = subscription.purchases.order_by("paid_until").last()
    if last_paid is None or not _renewing().filter(pk=subscription_id).exists():
        return False
    notice, is_first = PriceNotice.objects.get_or_create(
        subscription=subscription, is_own_price=is_own_price, defaults={"cents": cents}
    )
    known = last_paid.cents if is_first else notice.cents
    if cents == known and (is_own_price or not is_first):
        return False
    PriceNotice.objects.filter(pk=notice.pk).update(cents=cents)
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
