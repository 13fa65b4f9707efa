"""Entries and prizes, when accounts are merged, exported or deleted."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Annotated, Any

from django.db.models import F, Q
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from accounts.models import Player
from common.db.batches import in_batches
from common.db.locks import locked
from common.errors import Refusal
from engine.shapes import USUALLY_NULL, About
from matches.play.causes import DELETED
from matches.shapes import Picks
from tournaments.changes import changing
from tournaments.entering.entries import take_out
from tournaments.entering.nicknames import make_way_for
from tournaments.models import Announcement, Entry, Prize, Tournament
from tournaments.running.cancellation import call_off
from tournaments.shapes import TournamentId, TournamentName


class ExportedTournament(TypedDict):
    tournamentId: TournamentId
    name: TournamentName
    madeAt: datetime
    status: Annotated[str, About(enum=Tournament.Status.values)]


class ExportedPrize(TypedDict):
    amount: int
    status: Annotated[str, About(enum=Prize.Status.values)]


class ExportedEntry(TypedDict):
    tournamentId: TournamentId
    name: TournamentName
    enteredAt: datetime
    status: Annotated[str, About(enum=Entry.Status.values)]
    waitingSince: Annotated[datetime | None, USUALLY_NULL]
    checkedInAt: datetime | None
    picks: Picks
    place: int | None
    prizes: list[ExportedPrize]


class ExportedAnnouncement(TypedDict):
    tournamentId: TournamentId
    at: datetime
    text: str


def hand_over_entries(source: Player, target: Player, **_signal: Any) -> None:
    """Where both played in one past event, each keeps its row; prizes follow the merge anyway."""
    involved = Tournament.objects.filter(
        Q(pk__in=source.entries.values("tournament")) | Q(organiser=source)
    )
    event_ids = list(locked(involved).values_list("pk", flat=True))
    own, others = Entry.objects.filter(player=source), Entry.objects.filter(player=target)
    shared = own.counted().filter(tournament__in=others.counted().values("tournament"))
    if shared.exclude(tournament__status__in=Tournament.OVER).exists():
        raise Refusal(409, "share_an_event", _("These two players are in a tournament together."))
    involved.update(revision=F("revision") + 1)
    Announcement.objects.filter(author=source).update(author=target)
    # Of two entries in one event, a place comes before the waiting list, and that before neither.
    own.waiting().filter(
        tournament__in=(others.counted() | others.waiting()).values("tournament")
    ).update(waiting_since=None)
    standing = (own.counted() | own.waiting()).values("tournament")
    gone = others.filter(status=Entry.Status.LEFT, tournament__in=own.values("tournament"))
    gone.filter(Q(waiting_since=None) | Q(tournament__in=standing)).delete()
    own.exclude(tournament__in=others.values("tournament")).update(player=target)
    Prize.objects.filter(paid_to=source).update(paid_to=target)
    Tournament.objects.filter(organiser=source).update(organiser=target)
    for tournament in Tournament.objects.filter(pk__in=event_ids, entries__player=target):
        make_way_for(tournament, target)


def export_hosted(player: Player) -> Iterator[ExportedTournament]:
    for event in in_batches(player.organised.order_by("pk")):
        yield {
            "tournamentId": event.pk,
            "name": event.name,
            "madeAt": event.created_at,
            "status": event.status,
        }


def export_entries(player: Player) -> Iterator[ExportedEntry]:
    entries = Entry.objects.filter(player=player).select_related("tournament").order_by("pk")
    for entry in in_batches(entries.prefetch_related("prizes")):
        yield {
            "tournamentId": entry.tournament_id,
            "name": entry.tournament.name,
            "enteredAt": entry.created_at,
            "status": entry.status,
            "waitingSince": entry.waiting_since,
            "checkedInAt": entry.checked_in_at,
            "picks": entry.picks,
            "place": entry.place,
            "prizes": [
                {"amount": prize.amount, "status": prize.status} for prize in entry.prizes.all()
            ],
        }


def export_announcements(player: Player) -> Iterator[ExportedAnnouncement]:
    for each in in_batches(Announcement.objects.filter(author=player).order_by("pk")):
        yield {"tournamentId": each.tournament_id, "at": each.at, "text": each.text}


def leave_events(players: Sequence[Player], **_signal: Any) -> None:
    """Their results stay. A prize that still waits is given up. What they host is called off."""
    theirs = Entry.objects.filter(player__in=players)
    Announcement.objects.filter(author__in=players).delete()
    unfinished = theirs.in_or_waiting().exclude(tournament__status__in=Tournament.OVER)
    concerned = unfinished | theirs.filter(prizes__status=Prize.Status.WAITING)
    hosted = Tournament.objects.filter(is_hosted=True, organiser__in=players)
    unfinished_hosted = set(hosted.not_over().values_list("pk", flat=True))
    events = locked(
        Tournament.objects.filter(
            Q(pk__in=concerned.values("tournament")) | Q(pk__in=unfinished_hosted)
        )
    )
    for tournament_id in list(events.values_list("pk", flat=True)):
        with changing(tournament_id) as tournament:
            for entry in unfinished.filter(tournament=tournament):
                take_out(tournament, entry, DELETED)
            if tournament_id in unfinished_hosted and not tournament.is_over:
                call_off(tournament, _("Its host has closed their account."))
    Prize.objects.filter(entry__in=theirs, status=Prize.Status.WAITING).update(
        status=Prize.Status.TAKEN_BACK, due_at=None, held_by=""
    )
