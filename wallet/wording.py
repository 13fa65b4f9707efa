"""How a transfer reads in a history. Its stored label is fixed for good, and may say less."""

from django.conf import settings
from django.utils.translation import gettext

from common.web.languages import reply_language
from wallet import labels
from wallet.models import Transfer

WORDING_READS = "take_back__lot__source"
"""What a list of transfers should select with them."""


def in_words(transfer: Transfer) -> str:
    return translated(_in_english(transfer))


def translated(label: str) -> str:
    if reply_language() == settings.LANGUAGE_CODE:
        return label
    return labels.PHRASES.said(label, gettext) or label


def _in_english(transfer: Transfer) -> str:
    if transfer.kind in (Transfer.Kind.EXPIRY, Transfer.Kind.REVIVAL):
        return transfer.label.replace(": Bought: ", ": ", 1)
    if transfer.take_back is None or transfer.kind == Transfer.Kind.DEBT_PAYMENT:
        return transfer.label
    lot = transfer.take_back.lot
    if lot.source.kind != Transfer.Kind.PURCHASE:
        return transfer.label
    figures = {"some": f"{abs(transfer.amount):,}", "all": f"{lot.granted:,}"}
    is_whole = abs(transfer.amount) == lot.granted
    share = {"share": (labels.ALL_BOUGHT if is_whole else labels.SOME_BOUGHT) % figures}
    if transfer.kind == Transfer.Kind.RESTORATION:
        return labels.SHARE_GIVEN_BACK % share
    # Only the label knows the cause. In it, the product's name would read as the amount taken.
    product = {"product": lot.source.label.partition(": ")[2]}
    label = transfer.label.replace(labels.REFUNDED % product, labels.SHARE_REFUNDED % share, 1)
    return label.replace(labels.DISPUTED % product, labels.SHARE_DISPUTED % share, 1)
