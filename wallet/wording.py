"""How a transfer reads in a history. Its stored label is fixed for good, and may say less."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from wallet.models import Transfer

WORDING_READS = "take_back__lot__source"
"""What a list of transfers should select with them."""


def in_words(transfer: Transfer) -> str:
    if transfer.kind in (Transfer.Kind.EXPIRY, Transfer.Kind.REVIVAL):
        return transfer.label.replace(": Bought: ", ": ", 1)
    if transfer.take_back is None or transfer.kind == Transfer.Kind.DEBT_PAYMENT:
        return transfer.label
    lot = transfer.take_back.lot
    if lot.source.kind != Transfer.Kind.PURCHASE:
        return transfer.label
    figures = {"some": intcomma(abs(transfer.amount)), "all": intcomma(lot.granted)}
    if abs(transfer.amount) == lot.granted:
        share = _("the %(all)s credits bought") % figures
    else:
        share = _("%(some)s of the %(all)s credits bought") % figures
    if transfer.kind == Transfer.Kind.RESTORATION:
        return _("Refund or dispute undone: gave back %s") % share
    # Only the label knows the cause. In it, the product's name would read as the amount taken.
    product = lot.source.label.partition(": ")[2]
    return transfer.label.replace(f": {product}", ": " + _("took back %s") % share, 1)
