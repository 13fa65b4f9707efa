"""Deleting an account. Its row stays, nameless, because games and the ledger point at it."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.admin_log import forget_in_log
from accounts.lifecycle import deleting_players
from accounts.models import FormerName, Notice, Player
from accounts.players import free_name
from common.background import live
from common.db.locks import locked
from common.errors import Refusal
from common.models import Letter


def why_not_deletable(player: Player) -> Refusal | None:
    if player.owner_id:
        return Refusal(403, "owner_only", _("An agent that has an owner can't delete itself."))
    if player.is_staff or player.is_superuser:
        return Refusal(
            409, "staff_account", _("This is a staff account. Have its staff rights removed first.")
        )
    return None


@transaction.atomic
def delete_account(player: Player) -> None:
    player = locked(Player.objects.filter(pk=player.pk)).get()
    if not player.is_active:
        return  # A second click.
    if refused := why_not_deletable(player):
        raise refused
    _close(player)


@transaction.atomic
def delete_owned_agent(agent: Player) -> None:
    if still_open := locked(Player.objects.filter(pk=agent.pk, is_active=True)).first():
        _close(still_open)


def _close(player: Player) -> None:
    players = [player, *player.agents.order_by("pk")]
    deleting_players.send(sender=Player, players=players)
    everyone = Player.objects.filter(Q(pk=player.pk) | Q(owner=player) | Q(merged_into=player))
    addresses = EmailAddress.objects.filter(user__in=everyone).values("email")
    Letter.objects.filter(Q(to__in=addresses) | Q(to=player.email.lower())).delete()
    names = {each.pk: each.name for each in everyone}
    emails = [each for each in {player.email, *addresses.values_list("email", flat=True)} if each]
    for model in (EmailAddress, SocialAccount, Authenticator):
        model.objects.filter(user__in=everyone).delete()
    for owned in (Notice, FormerName):
        owned.objects.filter(player__in=everyone).delete()
    for each in everyone:
        _anonymise(each)
    forget_in_log(names, emails)


def _anonymise(player: Player) -> None:
    """A new password also ends each of their sessions."""
    player.username = free_name(f"Deleted{player.pk}")
    player.email = player.address_hash = player.nickname = ""
    player.is_active, player.last_login = False, None
    player.set_unusable_password()
    player.save()
    live.announce(player.topic)
