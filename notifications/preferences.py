"""Which kinds a player wants, where their mail goes, and in what language."""

from collections.abc import Mapping
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.locks import locked
from common.errors import Refusal
from notifications.models import Kind, Preferences

SWITCHES: dict[str, dict[str, Kind]] = {
    "push": {
        "turn": Kind.TURN,
        "lowClock": Kind.LOW_CLOCK,
        "challenge": Kind.CHALLENGE,
        "round": Kind.ROUND,
        "waiting": Kind.WAITING,
    },
    "mail": {"turn": Kind.TURN_MAIL, "deadline": Kind.DEADLINE_MAIL},
}


def switch_for(kind: str) -> str:
    """Word of an event's start goes with word of its rounds."""
    return Kind.ROUND.value if kind == Kind.EVENT_START else kind


def check_is_human(player: Player) -> None:
    if not player.is_human:
        message = _("Notifications are for people. An agent polls, or has a callback.")
        raise Refusal(403, "people_only", message)


def preferences_of(player: Player) -> Preferences:
    return Preferences.objects.filter(player=player).first() or Preferences(player=player)


def switches_of(player: Player) -> dict[str, Any]:
    off = preferences_of(player).switched_off
    return {
        channel: {name: kind not in off for name, kind in kinds.items()}
        for channel, kinds in SWITCHES.items()
    }


@transaction.atomic
def set_switches(player: Player, changes: Mapping[str, Mapping[str, bool]]) -> None:
    """Those that aren't named stay as they are."""
    check_is_human(player)
    wanted = {
        SWITCHES[channel][name].value: is_on
        for channel, named in changes.items()
        for name, is_on in named.items()
    }
    row, _is_new = locked(Preferences.objects.all()).get_or_create(player=player)
    off = {*row.switched_off, *wanted}
    row.switched_off = sorted(kind for kind in off if not wanted.get(kind))
    row.save(update_fields=["switched_off"])


def confirmed_addresses() -> QuerySet[EmailAddress]:
    """One that was never confirmed may be a stranger's."""
    addresses: QuerySet[EmailAddress] = EmailAddress.objects.filter(verified=True)
    return addresses.order_by("-primary", "pk")


def mail_address_of(player: Player) -> str | None:
    address: str | None = (
        confirmed_addresses().filter(user=player).values_list("email", flat=True).first()
    )
    return address


def language_of(request: HttpRequest) -> str:
    return getattr(request, "LANGUAGE_CODE", settings.LANGUAGE_CODE)


def note_language(request: HttpRequest, user: Player, **_signal: Any) -> None:
    """Mail is written in the language in which they last came."""
    language = language_of(request)
    if (preferences_of(user).language or settings.LANGUAGE_CODE) != language:
        Preferences.objects.update_or_create(player=user, defaults={"language": language})
