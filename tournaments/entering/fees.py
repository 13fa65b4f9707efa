from django.utils.translation import gettext as _

from common.db.ids import new_id
from common.errors import Refusal
from tournaments.models import Entry, Tournament
from wallet import labels
from wallet.ledger import pots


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
