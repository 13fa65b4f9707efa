"""Naming and finding players."""

import secrets
from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

import engine
from accounts import names
from accounts.models import Player
from common.errors import Refusal, malformed, not_found

hiding_rules: list[Callable[[Player | None, Player], bool]] = []
"""Each is asked with a viewer and a player, and says whether a later app hides the player."""


def free_name(wanted: str) -> str:
    """The nearest name that is allowed and that nobody has."""
    name, tries = names.nearest_name(wanted), 1
    while Player.objects.named(name).exists():
        tries += 1
        name = names.nearest_name(wanted, str(tries if tries < 10 else secrets.randbelow(10**6)))
    return name


def check_name_is_free(name: str, holder: Player | None = None) -> None:
    """Raises a ValidationError that suggests a name which would do."""
    if fault := names.fault_in(name):
        raise names.name_refused(fault, "invalid_name", free_name(name))
    if Player.objects.named(name).exclude(pk=holder.pk if holder else None).exists():
        raise names.name_refused(_("That name is taken."), "username_taken", free_name(name))


def check_may_be_called(name: str, holder: Player | None = None) -> None:
    """The same as a Refusal, for a service."""
    try:
        check_name_is_free(name, holder)
    except ValidationError as error:
        is_taken = error.code == "username_taken"
        status, code = (409, "name_taken") if is_taken else (400, "malformed")
        details = {"suggestion": dict(error.params or {})["suggestion"]}
        raise Refusal(status, code, error.messages[0], details=details) from None


def is_hidden_from(viewer: Player | None, player: Player) -> bool:
    return any(hides(viewer, player) for hides in hiding_rules)


def find_player(id_or_name: str, viewer: Player | None = None) -> Player:
    """With no `viewer`, only those whom a stranger may see."""
    players = Player.objects.filter(is_active=True)
    player = (
        players.filter(pk=id_or_name).first()
        or players.filter(name_key=names.name_key(id_or_name.strip())).first()
    )
    if player is None or is_hidden_from(viewer, player):
        raise not_found(_("There is no player “%(name)s”.") % {"name": id_or_name[:50]})
    return player


def house_bot(level: str) -> Player:
    """`level` is any name that `engine.bot` takes."""
    if level not in engine.BOT_NAMES:
        levels = ", ".join(engine.BOT_NAMES)
        raise malformed(_("The bots are: %(levels)s.") % {"levels": levels})
    existing = Player.objects.filter(bot_level=level, is_demo=False).first()
    return existing or Player.objects.create_user(
        _name_for_bot(level), kind=Player.Kind.BOT, bot_level=level
    )


def bot_label(level: str) -> str:
    """As a choice of opponent."""
    if level in engine.LEVELS:
        return _("Level %d") % (engine.LEVELS.index(level) + 1)
    return _(level.title())


def make_house_bots(**signal: Any) -> None:
    """Runs after migrating, so that the bots have their names before anyone signs up."""
    if not any(backwards for _migration, backwards in signal.get("plan") or ()):
        for level in engine.BOT_NAMES:
            house_bot(level)


def _name_for_bot(level: str) -> str:
    if level not in engine.LEVELS:
        return free_name(f"{level.title()}Bot")
    # No player may choose a name with a space, but a host's own script could have stored one.
    name = f"Level {engine.LEVELS.index(level) + 1}"
    return free_name(f"{name}Bot") if Player.objects.named(name).exists() else name
