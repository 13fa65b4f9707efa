"""Staff change a name that others should not have to read."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import check_name_is_free
from accounts.rights import check_may
from common.db.locks import locked
from common.errors import Refusal
from fairplay.mail import tell
from fairplay.models import Sanction
from fairplay.reports import close_reports_of


@transaction.atomic
def rename(player: Player, name: str, actor: Player, reason: str) -> Sanction:
    """Also closes the reports of that name."""
    check_may(actor, "fairplay.rename_player")
    if player.is_staff and not actor.is_superuser:
        raise Refusal(403, "superuser_required", _("Only a superuser can rename staff."))
    old_name = give_name(player, name, reason)
    player.former_names.create(name=old_name)  # So they can't change it straight back.
    close_reports_of([player], _("Renamed."), actor)
    return Sanction.objects.create(
        kind=Sanction.Kind.RENAME, player=player, old_name=old_name, imposed_by=actor, reason=reason
    )


def give_name(player: Player, name: str, reason: str) -> str:
    """Gives the old name. The player is told by mail, since they may sign in by name."""
    player.refresh_from_db(from_queryset=locked(Player.objects.all()))
    if not player.is_active:
        raise Refusal(409, "account_closed", _("That account is closed."))
    old_name = player.name
    try:
        check_name_is_free(name, holder=player)
        player.username, player.nickname = name, ""
        with transaction.atomic():
            player.save(update_fields=["username", "name_key", "nickname"])
    except ValidationError as error:
        raise Refusal(409, "name_refused", error.messages[0]) from None
    except IntegrityError:
        raise Refusal(409, "name_refused", _("That name is taken.")) from None
    words = _("Staff have renamed “%(old)s” to “%(new)s”. The reason: %(reason)s")
    words %= {"old": old_name, "new": player.name, "reason": reason}
    tell([player], _("A new name on Gridlock"), words)
    return old_name
