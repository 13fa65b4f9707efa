from django.http import HttpResponseBase
from rest_framework.request import Request

from accounts.api import ACCOUNTS
from accounts.authentication import caller
from accounts.recent_sign_in import recent_caller
from accounts.shapes import Me
from common.api.routes import JSON, Refused
from portal.account.deletion import delete_account
from portal.account.export import export_response
from portal.account.shapes import Export

_NOT_RECENT = Refused(
    403,
    "reauthentication_required",
    "A person must have signed in, or reauthenticated, in the last five minutes.",
)


@ACCOUNTS.route("GET /me", "getMe")
def me(request: Request) -> Me:
    """Who the caller is."""
    player = caller(request)
    return {**player.as_json(), "email": player.email or None, "joinedAt": player.date_joined}


@ACCOUNTS.route(
    "DELETE /me",
    "deleteMe",
    refusals=[
        _NOT_RECENT,
        Refused(403, "owner_only", "An agent with an owner goes with that account."),
        Refused(409, "staff_account", "Have your staff rights removed first."),
    ],
)
def delete_me(request: Request) -> None:
    """Delete the caller's account.

    Games in play are resigned, agents are closed and a Stripe pass is cancelled. Warn first
    of a purchase whose `refundRequest` is open: its decision can't be mailed afterwards.
    """
    delete_account(recent_caller(request))


@ACCOUNTS.route("GET /me/export", "exportMe", replies={JSON: Export}, refusals=[_NOT_RECENT])
def export(request: Request) -> HttpResponseBase:
    """All that the site holds about the caller."""
    return export_response(recent_caller(request))
