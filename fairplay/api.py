from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.serializers import ChoiceField
from typing_extensions import TypedDict

from accounts.credentials.authentication import caller
from accounts.players import find_player
from common.api.bodies import Body, checked_body
from common.api.fields import Text
from common.api.routes import Refused, Section
from common.errors import malformed
from fairplay.models import MOST_REPORT_CHARACTERS, Report
from fairplay.reports import report
from matches.access import find_game


class ReportBody(Body):
    gameId = Text(required=False, max_length=50)
    playerId = Text(required=False, max_length=50)
    reason = ChoiceField(Report.Reason.values, required=False, help_text="With a `gameId`.")
    text = Text(default="", allow_blank=True, max_length=MOST_REPORT_CHARACTERS)
    example = {"gameId": "k3Jq9xTa", "reason": "arranged", "text": "It was thrown."}


class Reported(TypedDict):
    reportId: str


@Section("Fair play").route(
    "POST /reports",
    "report",
    status=201,
    body=ReportBody,
    refusals=[Refused(404, "not_found", "There is no such game.")],
)
def new_report(request: Request) -> Reported:
    """Report a game, or a player's name, to staff.

    Send either `gameId` or `playerId`. A game may still be in play.
    """
    body = checked_body(request, ReportBody)
    if ("gameId" in body) == ("playerId" in body):
        raise malformed(_("Name either a gameId or a playerId."))
    me, is_game = caller(request), "gameId" in body
    subject = find_game(me, body["gameId"]) if is_game else find_player(body["playerId"], me)
    return {"reportId": str(report(me, subject, body["text"], body.get("reason", "")).pk)}
