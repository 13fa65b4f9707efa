"""A player's row holds the suspension in force, so that a move can be refused with no query."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.suspensions import suspended_one
from common.db.locks import locked
from common.errors import Refusal
from fairplay.models import Sanction
from tournaments.entering import entries
from tournaments.models import Entry, Tournament


def work_out_suspension(player: Player) -> None:
    """Of several that stand, the one that ends last."""
    row = Player.objects.filter(pk=player.pk)
    locked(row).values("pk").get()
    standing = player.sanctions.filter(kind=Sanction.Kind.SUSPEND, undone_at=None)
    until, reason = standing.order_by("until").values_list("until", "reason").last() or (None, "")
    row.update(suspended_until=until, suspension_reason=reason)


def withdraw_from_events(sanction: Sanction) -> list[str]:
    """So that nobody waits for their clock to run out. Gives a sentence for each event."""
    sentences = []
    theirs = Entry.objects.filter(Q(player=sanction.player) | Q(player__owner=sanction.player))
    affected = theirs.active().filter(tournament__starts_at__lt=sanction.until)
    for entry in affected.exclude(tournament__status__in=Tournament.OVER):
        with suppress(Refusal):  # It has just ended.
            if not entries.leave(entry.tournament_id, entry.player):
                continue
            sanction.entry_ids.append(entry.pk)
            sentences.append(_("%(player)s was taken out of %(event)s.") % _names(entry))
    sanction.save(update_fields=["entry_ids"])
    return sentences


def return_to_events(sanction: Sanction) -> list[str]:
    """Gives a sentence for each event that a player stays out of, with the reason."""
    sentences = []
    for entry in Entry.objects.filter(pk__in=sanction.entry_ids).order_by("pk"):
        if why := _enter_again(entry):
            sentences.append(_("%(player)s stays out of %(event)s.") % _names(entry) + f" {why}")
    return sentences


def _enter_again(entry: Entry) -> str:
    """Gives the reason, if that can't be done."""
    if barred := suspended_one(entry.player):
        _hand_to_standing_suspension(entry, barred)
        return _("Another suspension stands.")
    try:
        code = entry.tournament.entry_code
        entries.join(entry.tournament_id, entry.player, entry_code=code, picks=entry.picks)
    except Refusal as refusal:
        if refusal.code == "payment_required":
            return _("The fee was returned, and only they can agree to pay it and enter again.")
        return refusal.message
    return ""


@transaction.atomic
def _hand_to_standing_suspension(entry: Entry, barred: Player) -> None:
    """Undoing that one will then bring the entry back."""
    standing = barred.sanctions.filter(kind=Sanction.Kind.SUSPEND, undone_at=None)
    if heir := locked(standing.filter(until=barred.suspended_until)).first():
        heir.entry_ids = sorted({*heir.entry_ids, entry.pk})
        heir.save(update_fields=["entry_ids"])


def _names(entry: Entry) -> dict[str, str]:
    return {"player": entry.player.name, "event": entry.tournament.name}
