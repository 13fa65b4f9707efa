"""A purchase's receipts: ours by mail, and a link to the seller's."""

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.errors import not_found
from wallet.models import Agreement, Purchase, Shop
from wallet.registry import seller_named
from wallet.store.buying.storefronts import where_to_ask
from wallet.store.letters import write_to

SUBJECT, TEST_SUBJECT = gettext_lazy("Your receipt"), gettext_lazy("Your receipt (a test)")


def mail_receipt(purchase: Purchase) -> None:
    """It is queued in the transaction that grants the purchase, so it goes once."""
    shop = Shop.current()
    if shop.mails_receipts:
        write_to(
            purchase.wallet_id,
            TEST_SUBJECT if purchase.is_sandbox else SUBJECT,
            "wallet/mail/receipt.txt",
            shop=shop,
            purchase=purchase,
            # An order's first purchase has its id.
            agreement=Agreement.objects.filter(order=purchase.pk).first(),
        )


def receipt_link(purchase: Purchase) -> str | None:
    """Signed, because an app opens it in a browser where nobody is signed in."""
    if not purchase.is_sold_here:
        return where_to_ask(purchase)
    path = reverse("receipt", args=[Signer(salt="receipt").sign(purchase.pk)])
    return f"{settings.GRIDLOCK_URL}{path}"


def receipt_behind(token: str) -> str:
    """The seller is asked when somebody wants one, because its addresses expire."""
    try:
        purchase = Purchase.objects.get(pk=Signer(salt="receipt").unsign(token))
    except (BadSignature, Purchase.DoesNotExist):
        raise not_found(_("There is no such receipt.")) from None
    seller = seller_named(purchase.provider)
    if url := seller.receipt(purchase):
        return url
    raise not_found(_("%(name)s has no receipt for this purchase.") % {"name": seller.label})
