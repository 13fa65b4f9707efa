"""How the API describes reports."""

from common.openapi.routes import Refused, Route, Serialized
from common.openapi.shapes import record, text
from fairplay.api import ReportBody
from matches.schema.shapes import GAME_ID

ROUTES = {
    "Fair play": [
        Route(
            "POST /reports",
            "report",
            "Report a game, or a player's name, to staff",
            about="Send either `gameId` or `playerId`.",
            status=201,
            body=Serialized(ReportBody, {"gameId": GAME_ID.example, "text": "It was thrown."}),
            reply=record(reportId=text("17")),
            refusals=[Refused(404, "not_found", "There is no such game.")],
        )
    ]
}
