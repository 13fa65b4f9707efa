"""Imposing a sanction and undoing it. Each goes through the service that owns what it changes."""

from collections.abc import Callable, Sequence

from django.db import IntegrityError, transaction
from django.db.models import Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.rights import check_may
from accounts.suspensions import suspended_one
from common.db.locks import locked
from common.errors import Refusal
from fairplay import renaming, suspensions
from fairplay.mail import tell
from fairplay.models import Sanction
from fairplay.wording import sanction_sentence
from ratings.models import Outcome, Verdict
from ratings.scoring.corrections import restore_matches, void_matches
from tournaments.models import Entry, Pairing
from tournaments.running import sanctions as in_events

MOST_MATCHES_VOIDED = 1000
Kind = Sanction.Kind
EntryService = Callable[[Entry, Player | None, str], None]
_IN_EVENTS: dict[str, tuple[EntryService, EntryService]] = {
    Kind.DISQUALIFY: (in_events.disqualify, in_events.reinstate),
    Kind.TAKE_PRIZE: (in_events.take_back_prize, in_events.restore_prize),
}


def check_is_impartial(actor: Player, players: Sequence[Player]) -> None:
    if not actor.is_superuser and actor.pk in {player.controller_id for player in players}:
        raise Refusal(403, "own_case", _("This concerns you or your agents. Ask a colleague."))


def impose(sanction: Sanction) -> None:
    """Does nothing if the same one stands already, as after a double click."""
    with transaction.atomic():
        if sanction.kind in (Kind.VOID_EVIDENCE, Kind.VOID_GAINS):
            sanction.series_ids = _matches_to_void(sanction)
        try:
            with transaction.atomic():
                sanction.save()
        except IntegrityError:
            return
        if sanction.series_ids:
            void_matches(sanction.series_ids, sanction.reason, by=sanction.key)
        elif sanction.entry:
            _IN_EVENTS[sanction.kind][0](sanction.entry, sanction.imposed_by, sanction.reason)
        elif sanction.kind == Kind.SUSPEND:
            suspensions.work_out_suspension(sanction.player)
    events = suspensions.withdraw_from_events(sanction) if sanction.kind == Kind.SUSPEND else []
    _tell_of(sanction, _("A fair play decision on Gridlock"), sanction.reason, events)


def right_to_undo(sanction: Sanction) -> str:
    return "fairplay.rename_player" if sanction.kind == Kind.RENAME else "fairplay.review_flag"


def undo(sanction: Sanction, actor: Player, reason: str) -> list[str]:
    """Gives a sentence for each thing that could not be undone, with the reason."""
    check_may(actor, right_to_undo(sanction))
    check_is_impartial(actor, [sanction.player])
    with transaction.atomic():
        sanction.refresh_from_db(from_queryset=locked(Sanction.objects.all()))
        if sanction.undone_at:
            raise Refusal(409, "already_undone", _("That has been undone already."))
        sanction.undone_by, sanction.undone_at = actor, timezone.now()
        sanction.undone_because = reason
        sanction.save()
        if sanction.series_ids:
            restore_matches(sanction.series_ids, reason, by=sanction.key)
        elif sanction.entry and not _standing_like(sanction).exists():
            _IN_EVENTS[sanction.kind][1](sanction.entry, actor, reason)
        elif sanction.kind == Kind.SUSPEND:
            suspensions.work_out_suspension(sanction.player)
        elif sanction.kind == Kind.RENAME:
            renaming.give_name(sanction.player, sanction.old_name, reason)
            sanction.player.former_names.filter(name=sanction.old_name).delete()
    remains = _what_remains(sanction)
    if sanction.kind == Kind.SUSPEND:
        remains += suspensions.return_to_events(sanction)
    if sanction.kind != Kind.RENAME:  # Giving a name sends its own mail.
        _tell_of(sanction, _("A fair play decision on Gridlock is undone"), reason, remains)
    return remains


def _tell_of(sanction: Sanction, subject: str, reason: str, notes: Sequence[str]) -> None:
    is_on_both = sanction.kind == Kind.VOID_EVIDENCE
    players = sanction.flag.players if sanction.flag and is_on_both else [sanction.player]
    words = (
        _("Staff have undone this decision: %(what)s. The reason: %(reason)s")
        if sanction.undone_at
        else _("Staff have made this decision: %(what)s. The reason: %(reason)s")
    )
    tell(players, subject, words % {"what": sanction_sentence(sanction), "reason": reason}, *notes)


def _what_remains(sanction: Sanction) -> list[str]:
    if void := Verdict.objects.filter(series__in=sanction.series_ids).exclude(voided_by=[]).count():
        return [_("%d of its matches stay void, because another decision voided them too.") % void]
    if sanction.entry and _standing_like(sanction).exists():
        return [_("Nothing changes yet, because another flag brought the same sanction.")]
    if sanction.kind == Kind.DISQUALIFY and sanction.entry:
        return _after_reinstating(Entry.objects.get(pk=sanction.entry.pk))
    if sanction.kind == Kind.SUSPEND and suspended_one(Player.objects.get(pk=sanction.player_id)):
        return [_("%s is still suspended, by another decision.") % sanction.player.name]
    return []


def _after_reinstating(entry: Entry) -> list[str]:
    theirs = Pairing.objects.of(entry).filter(series__isnull=False)
    for side_a, forfeited_by in theirs.values_list("a", "series__forfeited_by"):
        if int(side_a != entry.pk) in forfeited_by:
            return [_("A match that was forfeited stays lost, unless the organiser corrects it.")]
    return []


def _standing_like(sanction: Sanction) -> QuerySet[Sanction]:
    """Another flag may have brought the same on the same entry."""
    return Sanction.objects.filter(kind=sanction.kind, entry=sanction.entry, undone_at=None)


def _matches_to_void(sanction: Sanction) -> list[str]:
    """A player's gains are those since the first match in evidence, its agents' included."""
    if sanction.flag is None:
        return []
    evidence = sanction.flag.evidence.order_by("-created_at")
    if sanction.kind == Kind.VOID_EVIDENCE:
        return list(evidence.filter(rated=True).values_list("pk", flat=True)[:MOST_MATCHES_VOIDED])
    gains = Outcome.objects.filter(
        rating__player__in=[sanction.player, *sanction.player.agents.all()],
        amount__gt=0,
        verdict__series__created_at__gte=evidence.aggregate(first=Min("created_at"))["first"],
    )
    return list(gains.order_by("-pk").values_list("verdict", flat=True)[:MOST_MATCHES_VOIDED])
