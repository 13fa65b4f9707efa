"""A player's row holds the suspension in force, so that a move can be refused with no query."""

from contextlib import suppress

from django.db.models import Q

from accounts.models import Player
from common.errors import Refusal
from common.locks import locked
from fairplay.models import Sanction
from tournaments import entries
from tournaments.models import Entry, Tournament


def work_out_suspension(player: Player) -> None:
    """Of several that stand, the one that ends last."""
    row = Player.objects.filter(pk=player.pk)
    locked(row).values("pk").get()
    standing = player.sanctions.filter(kind=Sanction.Kind.SUSPEND, undone_at=None)
    until, reason = standing.order_by("until").values_list("until", "reason").last() or (None, "")
    row.update(suspended_until=until, suspension_reason=reason)


def withdraw_from_events(sanction: Sanction) -> None:
    """So that nobody waits for their clock to run out. Before a start, the fee goes back."""
    theirs = Entry.objects.filter(Q(player=sanction.player) | Q(player__owner=sanction.player))
    affected = theirs.active().filter(tournament__starts_at__lt=sanction.until)
    for entry in affected.exclude(tournament__status__in=Tournament.OVER):
        with suppress(Refusal):  # It has just ended.
            entries.leave(entry.tournament_id, entry.player)
            sanction.entry_ids.append(entry.pk)
    sanction.save(update_fields=["entry_ids"])


def return_to_events(sanction: Sanction) -> None:
    """Wherever there is still a round to play and no fee to pay again."""
    for entry in Entry.objects.filter(pk__in=sanction.entry_ids):
        with suppress(Refusal):
            code = entry.tournament.entry_code
            entries.join(entry.tournament_id, entry.player, entry_code=code, picks=entry.picks)
