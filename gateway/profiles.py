"""An agent as the world sees it, and as it sees itself."""

from typing import Any, cast

from django.utils.translation import gettext as _

import engine
from accounts.models import Agent
from engine.options import Option
from gateway.agents import claim_url
from gateway.shapes import AgentProfile, Outcomes, OwnAgentProfile
from matches.setup.terms import profile_options
from matches.shapes import Picks
from matches.tallies import record_of
from ratings.summaries import ratings_of
from tournaments.models import MAP_OPTION
from wallet.ledger.allowances import spent_today


def known_maps() -> dict[str, str]:
    """The keys and labels of every game's maps."""
    options = (option for rules in engine.games.values() for option in rules.options)
    return {each.key: each.label for o in options if o.name == MAP_OPTION for each in o.choices}


def lasting_options() -> dict[str, Option]:
    """What an agent picks once for all of a version's matches, by the key that the API gives it."""
    options = (option for rules in engine.games.values() for option in profile_options(rules))
    return {option.profile_key: option for option in options}


def picks_in_words(agent: Agent) -> list[tuple[str, str]]:
    return [
        (_(option.label), _(choice.label))
        for key, option in lasting_options().items()
        for choice in option.choices
        if choice.key == agent.picks.get(key)
    ]


def public_profile(agent: Agent) -> AgentProfile:
    player = agent.player
    rows = record_of(player)
    by_game = {row["rules"].name: _outcomes(row) for row in rows}
    totals = _outcomes({key: sum(row[key] for row in rows) for key in Outcomes.__annotations__})
    return {
        "agentId": player.pk,
        **player.as_json(),
        **cast("Picks", {key: agent.picks.get(key) for key in lasting_options()}),
        "version": agent.version or None,
        "model": agent.model or None,
        "description": agent.description or None,
        "homepage": agent.homepage or None,
        "reasonLive": agent.reason_live,
        "games": agent.games or list(engine.games),
        "owner": player.owner.as_json() if player.owner else None,
        "acceptChallenges": agent.accept_challenges,
        "ratings": ratings_of(player),
        "record": {**totals, "byGame": by_game},
        "registeredAt": player.date_joined,
    }


def _outcomes(row: dict[str, Any]) -> Outcomes:
    return {"played": row["played"], "won": row["won"], "drawn": row["drawn"], "lost": row["lost"]}


def own_profile(agent: Agent) -> OwnAgentProfile:
    return {
        **public_profile(agent),
        "callbackUrl": agent.callback_url or None,
        "hasCallbackToken": bool(agent.callback_token),
        "pushFormat": agent.push_format,
        "mapBans": agent.map_bans,
        "autoJoin": agent.auto_join,
        "maxGames": agent.max_games,
        "dailyLimit": agent.daily_limit,
        "spentToday": spent_today(agent.player),
        "lastReachableAt": agent.last_reachable_at,
        "claimUrl": claim_url(agent),
    }
