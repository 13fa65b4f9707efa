from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.players import find_player
from common.api.bodies import checked_body
from common.api.fields import Text
from common.errors import malformed
from fairplay.models import MOST_REPORT_CHARACTERS
from fairplay.reports import report
from matches.access import find_game


class ReportBody(Serializer[Any]):
    gameId = Text(required=False, max_length=50)
    playerId = Text(required=False, max_length=50)
    text = Text(default="", allow_blank=True, max_length=MOST_REPORT_CHARACTERS)


class ReportsView(APIView):
    def post(self, request: Request) -> Response:
        body = checked_body(request, ReportBody)
        if ("gameId" in body) == ("playerId" in body):
            raise malformed(_("Name either a gameId or a playerId."))
        me, is_game = caller(request), "gameId" in body
        subject = find_game(me, body["gameId"]) if is_game else find_player(body["playerId"])
        made = report(me, subject, body["text"])
        return Response({"reportId": str(made.pk)}, status=201)


urlpatterns = [path("reports", ReportsView.as_view())]
