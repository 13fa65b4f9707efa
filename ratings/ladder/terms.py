"""The ladder has one queue for each pool, so all of that pool's matches have the same terms."""

import json
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import malformed
from matches.setup.terms import DEFAULT_TURN_SECONDS, Proposal
from ratings.pools import Pool


def proposal_for(pool: Pool, *players: Player) -> Proposal:
    return Proposal(
        pool.rules.name,
        options=pool.options,
        turn_seconds=DEFAULT_TURN_SECONDS,
        rated=not any(player.is_guest for player in players),
    )


def check_terms(player: Player, pool: Pool, asked: Mapping[str, Any]) -> None:
    """A request may name the ladder's terms, but is refused if it asks for others."""
    ours = proposal_for(pool, player)
    terms = {
        "players": ours.players,
        "paid": ours.paid,
        "rated": ours.rated,
        "bestOf": ours.best_of,
        "turnSeconds": ours.turn_seconds,
    }
    for key, value in terms.items():
        if asked.get(key) not in (None, value):
            sentence = _("on the ladder it must be %s. For other terms, make a challenge.")
            raise malformed(f"{key}: " + sentence % json.dumps(value))
    usual = {each.name: each.default(ours.players) for each in pool.rules.options} | pool.options
    for name, value in (asked.get("options") or {}).items():
        if name not in usual or usual[name] != value:
            raise malformed(
                _("options: the ladder plays each `game` as it is. For others, make a challenge.")
            )
