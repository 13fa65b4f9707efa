"""A receipt is queued in the transaction that grants its purchase, so it goes once."""

from django.utils.translation import gettext_lazy as _

from wallet.models import Agreement, Purchase, Shop
from wallet.store.letters import write_to


def mail_receipt(purchase: Purchase) -> None:
    shop = Shop.current()
    if shop.mails_receipts:
        write_to(
            purchase.wallet_id,
            _("Your receipt (a test)") if purchase.is_sandbox else _("Your receipt"),
            "wallet/receipt.txt",
            shop=shop,
            purchase=purchase,
            # An order's first purchase has its id.
            agreement=Agreement.objects.filter(order=purchase.pk).first(),
        )
