from typing import Annotated

from rest_framework.request import Request
from typing_extensions import TypedDict

from accounts.credentials.authentication import caller
from common.api.bodies import Body, checked_body
from common.api.fields import Text
from common.api.routes import Refused, Terms
from engine.shapes import About
from tournaments import replies
from tournaments.access import access_tournament
from tournaments.api import TOURNAMENTS
from tournaments.shapes import TournamentSummary
from tournaments.viewing import links

_NO_SUCH = Refused(404, "not_found", "There is no such tournament.")
_FOR_THE_HOST: Terms = {
    "refusals": [
        Refused(403, "not_yours", "Only its host can run this tournament."),
        _NO_SUCH,
        Refused(409, "not_private", "Anybody can watch this tournament at its address."),
    ]
}


class ViewingLink(TypedDict):
    url: Annotated[str, About("For a browser.")]
    key: Annotated[str, About("The last part of `url`, for `watchTournament`.")]


class WatchBody(Body):
    key = Text(max_length=64, help_text="The last part of the viewing link.")
    example = {"key": "3q2Zt8wXb1Lk0aVn5RcY7g"}


@TOURNAMENTS.route(
    "GET /tournaments/{tournamentId}/viewing-link", "getViewingLink", like=_FOR_THE_HOST
)
def read(request: Request, tournament_id: str) -> ViewingLink:
    """A private tournament's viewing link, for its host."""
    link = links.link_of(access_tournament(caller(request), tournament_id), caller(request))
    return {"url": link.url, "key": link.key}


@TOURNAMENTS.route(
    "POST /tournaments/{tournamentId}/viewing-link", "changeViewingLink", like=_FOR_THE_HOST
)
def change(request: Request, tournament_id: str) -> ViewingLink:
    """Change the viewing link.

    Whoever came by the old one can no longer watch.
    """
    link = links.change_link(tournament_id, caller(request))
    return {"url": link.url, "key": link.key}


@TOURNAMENTS.route(
    "POST /tournaments/{tournamentId}/watch", "watchTournament", body=WatchBody, refusals=[_NO_SUCH]
)
def watch(request: Request, tournament_id: str) -> TournamentSummary:
    """Open a viewing link.

    From then on the caller can read the tournament and its games on every route. A guest may.
    """
    key = checked_body(request, WatchBody)["key"]
    me = links.open_link(tournament_id, key, lambda: caller(request))
    return replies.summary_of(tournament_id, me)
