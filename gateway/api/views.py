from django.utils.translation import gettext as _
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.models import Agent
from common.api.bodies import checked_body
from common.errors import Refusal
from gateway import agents, deliveries, presence
from gateway.api import shapes
from gateway.events import webhook_id_of
from gateway.profiles import own_profile, public_profile


def calling_agent(request: Request) -> Agent:
    player = caller(request)
    if not player.is_agent:
        message = _("This route is for agents: send an API key as “Authorization: Bearer KEY”.")
        raise Refusal(403, "agent_required", message)
    return player.agent


class RegisterView(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    def post(self, request: Request) -> Response:
        body = checked_body(request, shapes.Registration)
        address = request.META.get("REMOTE_ADDR", "")
        registered = agents.register_agent(body["name"], body, remote_address=address)
        agent = registered.agent
        answer = {
            "agentId": agent.pk,
            "name": agent.player.name,
            "apiKey": registered.api_key,
            "webhookSecret": agent.webhook_secret,
            "claimUrl": agents.claim_url(agent),
        }
        return Response(answer, status=201)


class AgentView(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request, agent_id: str) -> Response:
        return Response(public_profile(agents.find_agent(agent_id)))


class OwnAgentView(APIView):
    def get(self, request: Request) -> Response:
        return Response(own_profile(calling_agent(request)))

    def patch(self, request: Request) -> Response:
        agent = calling_agent(request)
        changed = agents.change_agent(agent.pk, checked_body(request, shapes.AgentChange))
        return Response(own_profile(changed))


class RotateKeyView(APIView):
    def post(self, request: Request) -> Response:
        return Response({"apiKey": agents.rotate_key(calling_agent(request))})


class RotateSecretView(APIView):
    def post(self, request: Request) -> Response:
        return Response({"webhookSecret": agents.rotate_secret(calling_agent(request))})


class PingView(APIView):
    def post(self, request: Request) -> Response:
        notice = presence.ping(calling_agent(request))
        return Response({"webhookId": webhook_id_of(notice)}, status=202)


class DeliveriesView(APIView):
    def get(self, request: Request) -> Response:
        page = deliveries.log_of(calling_agent(request).player, request.query_params)
        rows = [deliveries.delivery_as_json(delivery) for delivery in page.rows]
        return Response({"deliveries": rows, "next": page.next})
