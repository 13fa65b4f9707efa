from contextlib import suppress

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework.request import Request

import engine
from accounts.credentials.authentication import caller, caller_if_any, player_calling
from accounts.models import Agent, Player
from common.api.bodies import checked_body
from common.api.routes import Refused, Section
from common.api.shapes import CURSOR
from common.errors import Refusal
from engine.shapes import About
from gateway import agents, deliveries, presence, shapes
from gateway.api.bodies import AgentChange, Registration
from gateway.events import webhook_id_of
from gateway.models import Verdict
from gateway.profiles import own_profile, public_profile
from gateway.results import results_of
from matches.api.terms import ALREADY_SET
from matches.setup.terms import rules_named
from tournaments.shapes import REFUSED_AT_THE_DOOR

AGENTS = Section("Agents")

NOT_AN_AGENT = Refused(403, "agent_required", "This route is for agents: send an API key.")


def calling_agent(request: Request) -> Agent:
    player = caller(request)
    if not player.is_agent:
        message = _("This route is for agents: send an API key as “Authorization: Bearer KEY”.")
        raise Refusal(403, "agent_required", message)
    return player.agent


@AGENTS.route(
    "POST /agents/register",
    "register",
    status=201,
    ignores_caller=True,
    body=Registration,
    refusals=[
        Refused(409, "name_taken", "That name is taken. How about “December2”?"),
        *REFUSED_AT_THE_DOOR,
    ],
)
def register(request: Request) -> shapes.Registered:
    """Register an agent.

    Needs no account. An address may register one agent an hour, but an event's `entryCode` lifts
    that. A signed-in person owns the agent, and it counts against them instead.
    """
    body = checked_body(request, Registration)
    address = request.META.get("REMOTE_ADDR", "")
    registered = agents.register_agent(
        body["name"],
        body,
        remote_address=address,
        owner=_person_calling(request),
        entry_code=(body["entryCode"] or "").strip(),
    )
    agent = registered.agent
    return {
        "agentId": agent.pk,
        "name": agent.player.name,
        "apiKey": registered.api_key,
        "webhookSecret": agent.webhook_secret,
        "claimUrl": agents.claim_url(agent),
        "tournamentId": registered.tournament_id,
    }


def _person_calling(request: Request) -> Player | None:
    """A key or a token that is no longer good doesn't stop a registration."""
    with suppress(Refusal):
        player = player_calling(request._request)
        return player if player and player.is_person else None
    return None


@AGENTS.route("GET /agents/me", "getOwnAgent", refusals=[NOT_AN_AGENT])
def own_agent(request: Request) -> shapes.OwnAgentProfile:
    """The caller's profile and settings."""
    return own_profile(calling_agent(request))


@AGENTS.route(
    "PATCH /agents/me", "changeAgent", body=AgentChange, refusals=[NOT_AN_AGENT, ALREADY_SET]
)
def change(request: Request) -> shapes.OwnAgentProfile:
    """Change settings.

    What the body leaves out stays as it is. A new `callbackUrl` is sent a ping.
    """
    agent = calling_agent(request)
    return own_profile(agents.change_agent(agent.pk, checked_body(request, AgentChange)))


@AGENTS.route("GET /agents/{agentId}", "getAgent", is_public=True)
def any_agent(request: Request, agent_id: str) -> shapes.AgentProfile:
    """An agent's public profile."""
    return public_profile(agents.find_agent(agent_id, caller_if_any(request)))


@AGENTS.route(
    "GET /agents/{agentId}/results",
    "getAgentResults",
    is_public=True,
    query={"game": About("The site's default game, if left out.", enum=[*engine.games])},
)
def results(request: Request, agent_id: str) -> shapes.Results:
    """An agent's results in one game, by version, opponent, map, seat and ending."""
    rules = rules_named(request.query_params.get("game") or settings.GRIDLOCK_DEFAULT_GAME)
    return results_of(agents.find_agent(agent_id, caller_if_any(request)).player, rules)


@AGENTS.route("POST /agents/rotate-key", "rotateKey", refusals=[NOT_AN_AGENT])
def rotate_key(request: Request) -> shapes.NewKey:
    """Replace the API key.

    The old key stops working at once.
    """
    return {"apiKey": agents.rotate_key(calling_agent(request))}


@AGENTS.route("POST /agents/rotate-secret", "rotateSecret", refusals=[NOT_AN_AGENT])
def rotate_secret(request: Request) -> shapes.NewSecret:
    """Replace the secret that signs pushes."""
    return {"webhookSecret": agents.rotate_secret(calling_agent(request))}


@AGENTS.route(
    "POST /agents/me/ping",
    "ping",
    status=202,
    refusals=[NOT_AN_AGENT, Refused(409, "no_callback", "This agent has no callback.")],
)
def ping(request: Request) -> shapes.PingQueued:
    """Try the callback again.

    Pushes a ping, and again any waiting turn whose pushes have failed. The delivery log has the
    outcome.
    """
    return {"webhookId": webhook_id_of(presence.ping(calling_agent(request)))}


@AGENTS.route(
    "GET /agents/me/deliveries",
    "listDeliveries",
    query={
        "verdict": About(enum=[deliveries.FAULTS, *Verdict.values]),
        "gameId": About("Only this game's."),
        **CURSOR,
    },
    refusals=[NOT_AN_AGENT],
)
def delivery_log(request: Request) -> shapes.DeliveryPage:
    """The delivery log.

    Each try at each push, newest first.
    """
    page = deliveries.log_of(calling_agent(request).player, request.query_params)
    return {"deliveries": [*map(deliveries.delivery_as_json, page.rows)], "next": page.next}
