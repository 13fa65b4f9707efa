"""How a transfer reads in a history. Its stored label is fixed for good, and may say less."""

import re

from django.conf import settings
from django.utils.translation import gettext

from common.web.languages import reply_language
from wallet import labels
from wallet.models import Account, Transfer

WORDING_READS = ("actor", "take_back__lot__source")
"""What a list of transfers should select with them."""


def in_words(transfer: Transfer) -> str:
    label = _in_english(transfer)
    if reply_language() == settings.LANGUAGE_CODE:
        return label
    found = re.fullmatch(r"(.+) \(([\d,]+) already spent\)", label, re.DOTALL)
    if found and transfer.entries.filter(account=Account.DEBT).exists():
        facts = {"label": _with_agent(found[1], transfer), "spent": labels.ungrouped(found[2])}
        return gettext(labels.PARTLY_SPENT) % facts
    return _with_agent(label, transfer)


def translated(label: str) -> str:
    return labels.PHRASES.said(label, gettext) or label


def _with_agent(label: str, transfer: Transfer) -> str:
    """An ending is ours only if the ledger bears it out. Otherwise it is part of a name."""
    rest, by, agent = label.rpartition(", by ")
    if by and transfer.actor and transfer.actor.is_agent:
        return gettext(labels.BY_AGENT) % {"label": translated(rest), "agent": agent}
    rest, won_by, agent = label.rpartition(", won by ")
    if won_by and _may_be_their_agent(agent, transfer):
        return gettext(labels.WON_BY_AGENT) % {"prize": translated(rest), "agent": agent}
    return translated(label)


def _may_be_their_agent(name: str, transfer: Transfer) -> bool:
    """A deleted agent has lost its name."""
    agents = transfer.wallet.holder.player.agents.all()
    return any(agent.name == name or not agent.is_active for agent in agents)


def _in_english(transfer: Transfer) -> str:
    if transfer.kind in (Transfer.Kind.EXPIRY, Transfer.Kind.REVIVAL):
        return re.sub(r"^(\w+: )Bought: ", r"\1", transfer.label)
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
