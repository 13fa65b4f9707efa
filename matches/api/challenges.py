from typing import Any

from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, caller_if_any
from accounts.players import find_player
from common.api.bodies import body_of, checked_body
from common.db.paging import page_of
from matches import listings
from matches.api.setup import ChallengeBody, proposal_from
from matches.models import Challenge
from matches.setup import challenges
from matches.setup.entrants import entrant_asking
from matches.setup.terms import rules_named


def challenge_json(request: Request, challenge: Challenge) -> dict[str, Any]:
    url = request.build_absolute_uri(challenge.get_absolute_url())
    return listings.challenge_summary(challenge, url)


class ChallengesView(APIView):
    def get(self, request: Request) -> Response:
        mine = listings.listed_challenges(caller(request))
        page = page_of(mine, request.query_params.get("cursor"), by=listings.NEWEST_FIRST)
        rows = [challenge_json(request, challenge) for challenge in page.rows]
        return Response({"challenges": rows, "next": page.next})

    def post(self, request: Request) -> Response:
        body = checked_body(request, ChallengeBody)
        proposal = proposal_from(body)
        host = entrant_asking(caller(request), rules_named(proposal.game), body_of(request))
        opponents = [find_player(opponent) for opponent in body["opponents"]]
        challenge = challenges.issue_challenge(host, opponents, proposal)
        return Response(challenge_json(request, challenge), status=201)


class ChallengeView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    def get(self, request: Request, challenge_id: str) -> Response:
        challenge = challenges.access_challenge(caller_if_any(request), challenge_id)
        return Response(challenge_json(request, challenge))

    def delete(self, request: Request, challenge_id: str) -> Response:
        challenges.withdraw_challenge(caller(request), challenge_id)
        return Response(status=204)


class AcceptView(APIView):
    def post(self, request: Request, challenge_id: str) -> Response:
        challenge = challenges.accept_challenge(caller(request), challenge_id, body_of(request))
        return Response(challenge_json(request, challenge))


class DeclineView(APIView):
    def post(self, request: Request, challenge_id: str) -> Response:
        challenge = challenges.decline_challenge(caller(request), challenge_id)
        return Response(challenge_json(request, challenge))


class RematchView(APIView):
    def post(self, request: Request, game_id: str) -> Response:
        challenge = challenges.ask_for_rematch(caller(request), game_id)
        return Response(challenge_json(request, challenge))
