"""Registering an agent, changing it, and giving it an owner."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

import engine
from accounts.credentials import keys
from accounts.models import Agent, Player
from accounts.notices import notify
from accounts.players import check_may_be_called, free_name, is_hidden_from
from common.background import live
from common.db.locks import locked
from common.errors import Refusal, malformed, not_found
from common.web import rate_limits
from common.web.addresses import address_hash, address_key
from gateway import limits
from gateway.address_rule import fault_in_url
from gateway.events import PING
from gateway.presence import ping
from matches.limits import check_cap
from matches.setup.terms import read_picks
from toolkit.signing import new_secret
from tournaments.entering import entries
from tournaments.entering.codes import find_by_code
from tournaments.entering.newcomers import admit
from tournaments.entering.nicknames import give_nickname

FIELD_BY_SETTING = {
    "callbackUrl": "callback_url",
    "callbackToken": "callback_token",
    "pushFormat": "push_format",
    "games": "games",
    "mapBans": "map_bans",
    "autoJoin": "auto_join",
    "acceptChallenges": "accept_challenges",
    "maxGames": "max_games",
    "version": "version",
    "model": "model",
    "description": "description",
    "homepage": "homepage",
    "reasonLive": "reason_live",
}

agent_changed = Signal()
"""Sent with the locked `agent` and its `version_before`, just before its settings are saved."""


@dataclass(frozen=True)
class Registered:
    agent: Agent
    api_key: str
    tournament_id: str | None


def register_agent(
    name: str,
    given: Mapping[str, Any],
    *,
    remote_address: str | None = None,
    owner: Player | None = None,
    entry_code: str = "",
) -> Registered:
    """`given` has settings and picks, under their names in the API. A code enters it too."""
    name, key = Player.normalize_username(name), keys.new_key()
    check_may_be_called(name)
    agent = Agent(key_hash=keys.hash_of(key), webhook_secret=new_secret())
    _apply(agent, given)
    event = find_by_code(entry_code, owner, remote_address) if entry_code else None

    # A name that was taken on the whole site would give away an entrant of a private event.
    is_hidden = event is not None and event.is_private and owner is None

    def make(made_for_event: str = "") -> Player:
        agent.player = Player.objects.create_user(
            free_name(f"Agent{secrets.randbelow(900_000) + 100_000}") if is_hidden else name,
            kind=Player.Kind.AGENT,
            owner=owner,
            address_hash=address_hash(remote_address or ""),
            made_for_event=made_for_event,
        )
        agent.save(force_insert=True)
        if agent.callback_url:
            notify([agent.player], PING)
        return agent.player

    if owner:
        _check_may_own_another(owner)
    try:
        with transaction.atomic():
            if event and not owner:
                admit(event, make, lambda: _count_registration(None, remote_address))
                if is_hidden:
                    give_nickname(event, agent.player, name)
            else:
                player = make()
                if event:
                    entries.join(event.pk, player, entry_code=entry_code)
                # Last, so that a mistake in the request doesn't use up the hour's registration.
                _count_registration(owner, remote_address)
    except IntegrityError:
        check_may_be_called(name)  # Somebody took it at the same instant.
        raise
    return Registered(agent, key, event.pk if event else None)


def _count_registration(owner: Player | None, remote_address: str | None) -> None:
    if remote_address is None or not (address := address_key(remote_address)):
        return
    if owner:
        rate_limits.limit(f"registrations-by:{owner.pk}", limits.REGISTRATIONS_BY_AN_OWNER)
    else:
        rate_limits.limit(f"registrations:{address}", limits.REGISTRATIONS)


@transaction.atomic
def change_agent(agent_id: str, given: Mapping[str, Any]) -> Agent:
    agent = locked(Agent.objects.filter(pk=agent_id).select_related("player")).get()
    callback_before = (agent.callback_url, agent.callback_token)
    version_before = agent.version
    _apply(agent, given)
    agent_changed.send(Agent, agent=agent, version_before=version_before)
    agent.save()
    if agent.callback_url and (agent.callback_url, agent.callback_token) != callback_before:
        ping(agent)
    return agent


def rotate_key(agent: Agent) -> str:
    key = keys.new_key()
    Agent.objects.filter(pk=agent.pk).update(key_hash=keys.hash_of(key))
    live.announce(agent.player.topic, agent.player.revoked_topic)
    return key


def rotate_secret(agent: Agent) -> str:
    secret = new_secret()
    Agent.objects.filter(pk=agent.pk).update(webhook_secret=secret)
    return secret


def set_daily_limit(agent: Agent, credits_a_day: int) -> None:
    """Only for its owner: no route of the API leads here."""
    Agent.objects.filter(pk=agent.pk).update(daily_limit=credits_a_day)


def _active_agent(agent_id: str) -> Agent | None:
    agents = Agent.objects.filter(pk=agent_id, player__is_active=True)
    return agents.select_related("player__owner").first()


def find_agent(agent_id: str, viewer: Player | None = None) -> Agent:
    agent = _active_agent(agent_id)
    if agent is None or is_hidden_from(viewer, agent.player):
        raise not_found(_("There is no such agent."))
    return agent


def owned_agent(person: Player, agent_id: str) -> Agent:
    agent = find_agent(agent_id, person)
    if agent.player.owner_id != person.pk:
        raise Refusal(403, "not_your_agent", _("That is for the agent's owner alone."))
    return agent


def claim_url(agent: Agent) -> str | None:
    if agent.player.owner_id:
        return None
    return f"{settings.GRIDLOCK_URL}/agents/{agent.pk}/claim/{_claim_token(agent)}"


def agent_to_claim(agent_id: str, token: str) -> Agent:
    agent = _active_agent(agent_id)
    if agent is None or not constant_time_compare(token, _claim_token(agent)):
        raise not_found(_("This claim link is not whole, or the agent's key has since changed."))
    return agent


@transaction.atomic
def claim_agent(person: Player, agent_id: str, token: str) -> Agent:
    agent = agent_to_claim(agent_id, token)
    if agent.player.owner_id == person.pk:
        return agent  # A double click.
    _check_may_own_another(person)
    if not Player.objects.filter(pk=agent_id, owner=None).update(owner=person):
        raise Refusal(409, "already_claimed", _("This agent already has an owner."))
    agent.player.owner = person
    if nickname := agent.player.nickname:
        agent.player.username, agent.player.nickname = free_name(nickname), ""
        agent.player.save(update_fields=["username", "name_key", "nickname"])
    set_daily_limit(agent, 0)
    return agent


def _claim_token(agent: Agent) -> str:
    """Whoever holds the key can read the link, so a new key makes a new link."""
    return salted_hmac("gateway.claim", agent.key_hash, algorithm="sha256").hexdigest()[:40]


def _check_may_own_another(person: Player) -> None:
    message = _("You have %(most)d agents, which is the most that one person can own.")
    owned = person.agents.filter(is_active=True).count()
    check_cap(owned, limits.MOST_AGENTS_PER_OWNER, "too_many_agents", message)


def _apply(agent: Agent, given: Mapping[str, Any]) -> None:
    url = given.get("callbackUrl")
    if url and (fault := fault_in_url(url, is_local=settings.GRIDLOCK_IS_LOCAL)):
        raise malformed(f"callbackUrl: {fault}")
    version_before = agent.version
    for setting, field in FIELD_BY_SETTING.items():
        if setting in given:
            value, default = given[setting], getattr(Agent(), field)
            setattr(agent, field, default if value is None else value)
    if agent.version != version_before:
        agent.inherited_picks = list(agent.picks)
    for rules in engine.games.values():
        for key, value in read_picks(rules, given).items():
            if key in agent.inherited_picks:
                agent.inherited_picks.remove(key)
                agent.picks[key] = value
            elif agent.picks.setdefault(key, value) != value:
                message = _("%(key)s: this agent's is %(value)s, until it has a new version.")
                raise Refusal(409, "already_set", message % {"key": key, "value": agent.picks[key]})
