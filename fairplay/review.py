"""What staff decide about a flag. A flag's row is always the last that a transaction locks."""

from collections.abc import Sequence

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.rights import check_may
from common.db.locks import locked
from common.errors import Refusal
from fairplay.models import Flag, Sanction
from fairplay.sanctions import check_is_impartial, impose

Status = Flag.Status


def dismiss(flag: Flag, actor: Player, reason: str) -> None:
    _decide(flag, actor, reason, Status.DISMISSED, allowed_from=[Status.OPEN])


def confirm(flag: Flag, actor: Player, reason: str, sanctions: Sequence[Sanction] = ()) -> None:
    """`sanctions` are unsaved. A confirmed flag may be confirmed again, to add to them.

    Each has a transaction of its own, to keep the order of locks. They come first, because a prize
    that waits for this flag is paid as soon as it closes.
    """
    allowed_from = [Status.OPEN, Status.CONFIRMED]
    _check_may_review(actor, flag)
    flag.refresh_from_db()
    _check_status(flag, allowed_from)
    for sanction in sanctions:
        sanction.flag, sanction.imposed_by, sanction.reason = flag, actor, reason
        impose(sanction)
    _decide(flag, actor, reason, Status.CONFIRMED, allowed_from)


def reopen(flag: Flag, actor: Player, reason: str) -> None:
    """Undoes a decision. Its sanctions stand until each is undone."""
    try:
        _decide(flag, actor, reason, Status.OPEN, [Status.DISMISSED, Status.CONFIRMED])
    except IntegrityError:
        message = _("A newer flag of this rule is open on these players. Review that one.")
        raise Refusal(409, "flag_open", message) from None


@transaction.atomic
def _decide(
    flag: Flag, actor: Player, reason: str, status: Flag.Status, allowed_from: Sequence[str]
) -> None:
    _check_may_review(actor, flag)
    flag.refresh_from_db(from_queryset=locked(Flag.objects.all()))
    _check_status(flag, allowed_from)
    if status == Status.DISMISSED and flag.sanctions.filter(undone_at=None).exists():
        raise Refusal(409, "sanctions_stand", _("Undo this flag's sanctions first."))
    flag.status, flag.reason = status, reason
    flag.reviewed_by, flag.reviewed_at = actor, timezone.now()
    flag.save()


def _check_may_review(actor: Player, flag: Flag) -> None:
    check_may(actor, "fairplay.review_flag")
    check_is_impartial(actor, flag.players)


def _check_status(flag: Flag, allowed: Sequence[str]) -> None:
    if flag.status not in allowed:
        raise Refusal(409, "flag_decided", _("This flag is %s.") % flag.get_status_display())
