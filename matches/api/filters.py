"""The filters that the lists of games and the export share."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

import engine
from accounts.models import Player
from accounts.players import find_player
from common.errors import malformed
from engine.shapes import About
from matches.setup.terms import rules_named

FILTERS = {
    "game": About(enum=[*engine.games]),
    "player": About("Only this player's, by id or name."),
    "rated": About(type="boolean"),
    "since": About(
        "Leaves out those that ended before this date or time, in ISO 8601. UTC by default.",
        example="2026-01-31",
    ),
}


def player_in(query: Mapping[str, Any], viewer: Player | None) -> Player | None:
    return find_player(query["player"], viewer) if query.get("player") else None


def terms_in(query: Mapping[str, Any]) -> Q:
    terms = Q()
    if name := query.get("game"):
        terms &= Q(series__game_name=rules_named(name).name)
    if rated := query.get("rated"):
        if rated.lower() not in ("true", "false"):
            raise malformed(_("rated: it is “true” or “false”."))
        terms &= Q(series__rated=rated.lower() == "true")
    return terms


def since_in(query: Mapping[str, Any]) -> datetime | None:
    if not (text := query.get("since")):
        return None
    try:
        since = datetime.fromisoformat(text)
        return since.replace(tzinfo=since.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        sentence = _("since: it is a date or a time, such as 2026-01-31 or 2026-01-31T09:30:00Z.")
        raise malformed(sentence) from None
