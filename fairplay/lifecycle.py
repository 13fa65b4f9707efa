"""Flags, sanctions and reports, when accounts are merged, exported or deleted."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.locks import locked
from fairplay.flags import open_flag_on
from fairplay.models import Flag, Report, Sanction, Showing
from fairplay.reports import close_reports_of
from fairplay.shapes import ExportedFlag, ExportedReport, ExportedSanction
from fairplay.suspensions import work_out_suspension


def hand_over_record(source: Player, target: Player, **_signal: Any) -> None:
    """No merge closes a flag or ends a suspension."""
    Showing.objects.filter(player=source).update(player=target)
    for flag in locked(Flag.objects.naming(source)):
        _hand_over_flag(flag, source, target)
    for sanction in source.sanctions.exclude(kind=Sanction.Kind.RENAME):
        same = {"flag": sanction.flag_id, "kind": sanction.kind, "entry": sanction.entry_id}
        if not target.sanctions.filter(undone_at=None, **same).exists():
            source.sanctions.filter(pk=sanction.pk).update(player=target)
    work_out_suspension(target)
    still_open = target.reports.filter(is_open=True)
    twice = Q(game__in=still_open.values("game")) | Q(player__in=still_open.values("player"))
    source.reports.filter(twice, is_open=True).update(is_open=False, outcome=_("Made twice."))
    source.reports.update(reporter=target)
    close_reports_of([source], _("The name is no longer in use."))


def _hand_over_flag(flag: Flag, source: Player, target: Player) -> None:
    if target in flag.players:
        return  # It is about these very two, and goes on naming both.
    if flag.player == source:
        flag.player = target
    else:
        flag.other = target
    twin = open_flag_on(flag.rule, flag.player_id, flag.other_id).first()
    if twin and flag.status == Flag.Status.OPEN:
        twin.evidence.add(*flag.evidence.all())
        flag.status = Flag.Status.DISMISSED
        flag.reason = _("Its evidence moved to flag %d in a merge.") % twin.pk
    flag.save()


def export_flags(player: Player) -> Iterator[ExportedFlag]:
    """Without the other player, or the reviewer: those are other people's data."""
    for flag in Flag.objects.naming(player).order_by("pk"):
        yield {
            "rule": flag.rule,
            "status": flag.status,
            "raisedAt": flag.raised_at,
            "matchIds": list(flag.evidence.values_list("pk", flat=True)),
        }


def export_sanctions(player: Player) -> Iterator[ExportedSanction]:
    for sanction in player.sanctions.order_by("pk"):
        yield {
            "kind": sanction.kind,
            "reason": sanction.reason,
            "imposedAt": sanction.imposed_at,
            "until": sanction.until,
            "oldName": sanction.old_name or None,
            "undoneAt": sanction.undone_at,
        }


def export_reports(player: Player) -> Iterator[ExportedReport]:
    for made in player.reports.order_by("pk"):
        yield {
            "gameId": made.game_id,
            "playerId": made.player_id,
            "reason": made.reason or None,
            "text": made.text,
            "madeAt": made.made_at,
            "open": made.is_open,
        }


def erase_record(players: Sequence[Player], **_signal: Any) -> None:
    """Flags stay open: somebody may still be owed the points that a leaver took."""
    _forget_titles(Flag.objects.naming(*players))
    _forget_titles(Sanction.objects.filter(player__in=players))
    _forget_titles(Report.objects.filter(player__in=players))
    Report.objects.filter(reporter__in=players).delete()
    close_reports_of(players, _("The name is no longer in use."))
    Report.objects.filter(player__in=players).update(text="")
    Sanction.objects.filter(player__in=players).update(old_name="")
    Player.objects.filter(pk__in=[player.pk for player in players]).update(suspension_reason="")


def _forget_titles(rows: QuerySet[Any]) -> None:
    """The admin's log keeps each row's title, and these have names in them."""
    ids = [str(pk) for pk in rows.values_list("pk", flat=True)]
    logged = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(rows.model))
    logged.filter(object_id__in=ids).update(object_repr=str(rows.model._meta.verbose_name))
