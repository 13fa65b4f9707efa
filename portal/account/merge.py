"""Staff join two accounts of one person."""

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.lifecycle import merging_players
from accounts.models import Player
from accounts.rights import check_may
from common.background import live
from common.db.locks import locked
from common.errors import Refusal


def check_can_merge(source: Player, target: Player) -> None:
    if source == target:
        raise Refusal(409, "cannot_merge", _("That is the same account."))
    for player in (source, target):
        if not (player.is_person and player.is_active):
            raise Refusal(409, "cannot_merge", _("%s is not a person's open account.") % player)
        # Logins follow a merge, so this would hand over the powers of staff.
        if player.is_staff or player.is_superuser:
            raise Refusal(409, "cannot_merge", _("%s is staff, and can't be merged.") % player)


@transaction.atomic
def merge_accounts(source: Player, target: Player, actor: Player | None = None) -> None:
    """All that was the source's becomes the target's, and the source is closed."""
    check_may(actor, "wallet.merge_accounts")
    both = locked(Player.objects.filter(pk__in=[source.pk, target.pk])).in_bulk()
    source, target = both[source.pk], both[target.pk]
    check_can_merge(source, target)
    live.announce(source.revoked_topic)
    merging_players.send(sender=Player, source=source, target=target)
    source.agents.update(owner=target)
    EmailAddress.objects.filter(
        user=source, email__in=EmailAddress.objects.filter(user=target).values("email")
    ).delete()
    EmailAddress.objects.filter(user=source).update(user=target, primary=False)
    SocialAccount.objects.filter(user=source).update(user=target)
    if source.suspended_until:
        shorter = Q(suspended_until=None) | Q(suspended_until__lt=source.suspended_until)
        Player.objects.filter(shorter, pk=target.pk).update(
            suspended_until=source.suspended_until, suspension_reason=source.suspension_reason
        )
    closed = Player.objects.filter(Q(pk=source.pk) | Q(merged_into=source))
    closed.update(is_active=False, merged_into=target, email="")
