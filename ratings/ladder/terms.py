"""All of a pool's ladder matches have the same terms, but for the agents' slow clock."""

import json
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import malformed
from matches.setup.terms import DEFAULT_TURN_SECONDS, Proposal
from ratings.pools import Pool

SLOW_TURN_SECONDS = 600
"""For language models, which may think for minutes. Those who ask for it meet only each other."""


def turn_seconds(*, is_slow: bool) -> int:
    return SLOW_TURN_SECONDS if is_slow else DEFAULT_TURN_SECONDS


def asks_for_slow(player: Player, asked: Mapping[str, Any]) -> bool:
    return player.is_agent and asked.get("turnSeconds") == SLOW_TURN_SECONDS


def proposal_for(pool: Pool, *players: Player, is_slow: bool = False) -> Proposal:
    return Proposal(
        pool.rules.name,
        options=pool.options,
        turn_seconds=turn_seconds(is_slow=is_slow),
        rated=not any(player.is_guest for player in players),
    )


def check_terms(player: Player, pool: Pool, asked: Mapping[str, Any]) -> None:
    """A request may name the ladder's terms, but is refused if it asks for others."""
    ours = proposal_for(pool, player, is_slow=asks_for_slow(player, asked))
    if player.is_agent and asked.get("turnSeconds") not in (None, ours.turn_seconds):
        sentence = _(
            "on the ladder it must be %(usual)d or %(slow)d. For others, make a challenge."
        )
        clocks = {"usual": DEFAULT_TURN_SECONDS, "slow": SLOW_TURN_SECONDS}
        raise malformed("turnSeconds: " + sentence % clocks)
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
