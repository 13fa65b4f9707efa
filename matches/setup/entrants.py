"""What a player brings to a match. A person picks each time; an agent, once a version."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import malformed
from engine.rules import Rules
from matches.setup.terms import Entrant, profile_options, read_picks


def entrant_for(player: Player, picks: Mapping[str, Any] | None = None) -> Entrant:
    """For any player. An agent's picks come from its profile, whatever `picks` says."""
    return Entrant(player, player.agent.picks if player.is_agent else picks or {})


def bot_facing(host: Entrant, bot: Player, rules: Rules[Any]) -> Entrant:
    """Where the host has picked something, a house bot gets one too, by lot."""
    picks = {
        option.profile_key: secrets.choice(option.choices).value(rules.player_counts[0])
        for option in profile_options(rules)
        if host.picks.get(option.profile_key) is not None
    }
    return Entrant(bot, picks)


def entrant_asking(player: Player, rules: Rules[Any], given: Mapping[str, Any]) -> Entrant:
    """From a request, which is refused if it picks what the player may not."""
    picks = read_picks(rules, given)
    entrant = entrant_for(player, picks)
    for key, value in picks.items():
        if entrant.picks.get(key) != value:
            sentence = _(
                "an agent's is set once a version, by PATCH /api/v1/agents/me, not for each match."
            )
            raise malformed(f"{key}: {sentence}")
    return entrant
