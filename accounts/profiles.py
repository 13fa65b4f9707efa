"""What players choose about themselves: their name and their colours."""

import math
from collections.abc import Sequence
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.colours import checked_colours
from accounts.models import Player
from accounts.players import check_may_be_called
from accounts.suspensions import check_not_suspended
from common.db.locks import locked
from common.errors import Refusal, unauthenticated

NAME_KEPT_FOR = timedelta(days=30)


@transaction.atomic
def change_profile(
    player: Player, *, name: str | None = None, colours: Sequence[str] | None = None
) -> Player:
    """What is None stays as it is. If any of it is refused, nothing changes."""
    fresh = locked(Player.objects.filter(pk=player.pk, is_active=True)).first()
    if fresh is None:
        raise unauthenticated()
    if colours is not None:
        fresh.colours = checked_colours(colours)
        fresh.save(update_fields=["colours"])
    if name is not None and (name := Player.normalize_username(name)) != fresh.name:
        _check_may_rename(fresh)
        _rename(fresh, name)
    return fresh


def _check_may_rename(player: Player) -> None:
    if player.is_guest:
        raise Refusal(403, "account_required", _("Sign up to choose a name."))
    if not player.is_person:
        raise Refusal(403, "people_only", _("An agent keeps the name that it registered with."))
    check_not_suspended(player)
    now = timezone.now()
    if last := player.former_names.filter(until__gt=now - NAME_KEPT_FOR).order_by("until").last():
        wait = last.until + NAME_KEPT_FOR - now
        message = _("A name is kept for %(days)d days. Days left: %(left)d.")
        message %= {"days": NAME_KEPT_FOR.days, "left": math.ceil(wait / timedelta(days=1))}
        raise Refusal(429, "name_too_new", message, retry_after=math.ceil(wait.total_seconds()))


def _rename(player: Player, name: str) -> None:
    check_may_be_called(name, holder=player)
    player.former_names.create(name=player.name)
    player.username, player.nickname = name, ""
    try:
        with transaction.atomic():
            player.save(update_fields=["username", "name_key", "nickname"])
    except IntegrityError:
        check_may_be_called(name, holder=player)  # Somebody took it at the same instant.
        raise
