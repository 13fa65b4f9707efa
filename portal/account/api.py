from django.http import HttpResponseBase
from rest_framework import serializers
from rest_framework.request import Request

from accounts.api import ACCOUNTS
from accounts.credentials.authentication import caller
from accounts.models import Player
from accounts.names import MAX_TYPED
from accounts.profiles import change_profile
from accounts.shapes import ACCOUNT_REQUIRED, Me
from accounts.signing_in.recent_sign_in import recent_caller
from common.api.bodies import Body, checked_body
from common.api.fields import Text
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
    return _as_me(caller(request))


class ProfileChange(Body):
    name = Text(max_length=MAX_TYPED, required=False, help_text="Only a person's can change.")
    colours = serializers.ListField(
        child=Text(), required=False, max_length=2, help_text="The main colour, and the accent."
    )
    example = {"name": "Dora", "colours": ["#1f9e6b", "#f08bd0"]}


@ACCOUNTS.route(
    "PATCH /me",
    "changeMe",
    body=ProfileChange,
    refusals=[
        ACCOUNT_REQUIRED,
        Refused(403, "people_only", "An agent keeps the name that it registered with."),
        Refused(403, "suspended", "You are suspended from play."),
        Refused(409, "name_taken", "That name is taken. How about “Dora2”?"),
        Refused(429, "name_too_new", "A name is kept for 30 days. Days left: 12."),
    ],
)
def change_me(request: Request) -> Me:
    """Change the caller's name or colours.

    What the body leaves out stays as it is. The refusal of a name has a free `suggestion`.
    """
    return _as_me(change_profile(caller(request), **checked_body(request, ProfileChange)))


def _as_me(player: Player) -> Me:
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
