"""What every service does first and last."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.background.due import nudge
from common.db.locks import locked
from common.errors import Refusal, not_found
from tournaments.models import Act, Tournament


def no_such_tournament() -> Refusal:
    return not_found(_("There is no such tournament."))


def find_tournament(tournament_id: str) -> Tournament:
    if tournament := Tournament.objects.filter(pk=tournament_id).first():
        return tournament
    raise no_such_tournament()


def lock_tournament(tournament_id: str) -> Tournament:
    if tournament := locked(Tournament.objects.filter(pk=tournament_id)).first():
        return tournament
    raise no_such_tournament()


@contextmanager
def changing(tournament_id: str) -> Iterator[Tournament]:
    """The event under its lock, in a transaction. It is saved at the end, as a new revision."""
    with transaction.atomic():
        tournament = lock_tournament(tournament_id)
        yield tournament
        tournament.revision += 1
        tournament.save(force_update=True)


def wake(tournament: Tournament) -> None:
    """Has a worker look at it as soon as this change is committed."""
    tournament.due_at = timezone.now()
    nudge("tournaments.tasks.advance", tournament.pk)


def log(tournament: Tournament, actor: Player | None, what: str, reason: str = "") -> None:
    Act.objects.create(tournament=tournament, actor=actor, what=what, reason=reason)


def check_is_not_cancelled(tournament: Tournament) -> None:
    if tournament.status == Tournament.Status.CANCELLED:
        raise Refusal(409, "tournament_over", _("The event was cancelled."))


def check_is_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Refusal(409, "tournament_over", _("The event is over."))


def not_entered() -> Refusal:
    return Refusal(409, "not_entered", _("You are not in this event."))
