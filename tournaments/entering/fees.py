from typing import NamedTuple

from django.utils.translation import gettext as _

from common.db.ids import new_id
from common.errors import Refusal
from tournaments.models import Entry, Tournament
from wallet import labels
from wallet.ledger import pots


class Fee(NamedTuple):
    amount: int
    """What an entrant has in the pot, or what anybody else would pay to enter."""
    returns_on_leaving: bool
    returns_on_cancelling: bool


def fee_of(tournament: Tournament, entry: Entry | None) -> Fee:
    """What becomes of a fee. Whatever is said of one should come from here."""
    if entry is None or entry.status == Entry.Status.LEFT:
        return Fee(tournament.fee, tournament.is_coming, True)
    is_lost = entry.status == Entry.Status.DISQUALIFIED
    amount = tournament.fee if entry.fee_key else 0
    return Fee(amount, tournament.is_coming and not is_lost, not is_lost)


def check_agrees_to_fee(tournament: Tournament, offered: int | None) -> None:
    if tournament.fee and offered != tournament.fee:
        message = _("Entry costs %(fee)d credits. To agree, send “pay”: %(fee)d.")
        details = {"fee": tournament.fee}
        raise Refusal(402, "payment_required", message % details, details=details)


def charge_fee(tournament: Tournament, entry: Entry, offered: int | None) -> None:
    """Nobody pays a fee that they have not named. The caller saves the entry."""
    if not tournament.fee:
        return
    check_agrees_to_fee(tournament, offered)
    entry.fee_key = f"fee:{tournament.pk}:{new_id()}"
    pots.pay_in(
        entry.player,
        tournament.fee,
        key=entry.fee_key,
        label=labels.ENTRY % {"event": tournament.name},
        link=tournament.get_absolute_url(),
        pot=tournament.topic,
    )


def return_fee(tournament: Tournament, entry: Entry) -> None:
    if entry.fee_key:
        label = labels.ENTRY_RETURNED % {"event": tournament.name}
        pots.give_back(entry.fee_key, label=label)
        entry.fee_key = ""
        entry.save(update_fields=["fee_key"])
