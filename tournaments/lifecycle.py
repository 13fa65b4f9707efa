"""Entries and prizes, when accounts are merged, exported or deleted."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import F, Q
from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.batches import in_batches
from common.db.locks import locked
from common.errors import Refusal
from matches.play.causes import DELETED
from tournaments.changes import changing
from tournaments.entering.entries import take_out
from tournaments.models import Entry, Prize, Tournament


def hand_over_entries(source: Player, target: Player, **_signal: Any) -> None:
    """Where both played in one past event, each keeps its row; prizes follow the merge anyway."""
    involved = Tournament.objects.filter(
        Q(pk__in=source.entries.values("tournament")) | Q(organiser=source)
    )
    list(locked(involved).values("pk"))
    own, others = Entry.objects.filter(player=source), Entry.objects.filter(player=target)
    shared = own.counted().filter(tournament__in=others.counted().values("tournament"))
    if shared.exclude(tournament__status__in=Tournament.OVER).exists():
        raise Refusal(409, "share_an_event", _("These two players are in a tournament together."))
    involved.update(revision=F("revision") + 1)
    others.filter(status=Entry.Status.LEFT, tournament__in=own.values("tournament")).delete()
    own.exclude(tournament__in=others.values("tournament")).update(player=target)
    Prize.objects.filter(paid_to=source).update(paid_to=target)
    Tournament.objects.filter(organiser=source).update(organiser=target)


def export_entries(player: Player) -> Iterator[dict[str, Any]]:
    entries = Entry.objects.filter(player=player).select_related("tournament").order_by("pk")
    for entry in in_batches(entries.prefetch_related("prizes")):
        yield {
            "tournamentId": entry.tournament_id,
            "name": entry.tournament.name,
            "enteredAt": entry.created_at,
            "status": entry.status,
            "picks": entry.picks,
            "place": entry.place,
            "prizes": [
                {"amount": prize.amount, "status": prize.status} for prize in entry.prizes.all()
            ],
        }


def leave_events(players: Sequence[Player], **_signal: Any) -> None:
    """Their results stay. A prize that still waits is given up."""
    theirs = Entry.objects.filter(player__in=players)
    unfinished = theirs.active().exclude(tournament__status__in=Tournament.OVER)
    concerned = unfinished | theirs.filter(prizes__status=Prize.Status.WAITING)
    events = locked(Tournament.objects.filter(pk__in=concerned.values("tournament")))
    for tournament_id in list(events.values_list("pk", flat=True)):
        with changing(tournament_id) as tournament:
            for entry in unfinished.filter(tournament=tournament):
                take_out(tournament, entry, DELETED)
    Prize.objects.filter(entry__in=theirs, status=Prize.Status.WAITING).update(
        status=Prize.Status.TAKEN_BACK, due_at=None, held_by=""
    )
