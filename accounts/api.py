"""The ways to become a caller. Signing up and in are served by allauth."""

from django.contrib.auth import logout
from django.contrib.sessions.backends.db import SessionStore
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.credentials.authentication import caller
from accounts.credentials.identity import TOKEN_HEADER
from accounts.guests import start_guest
from accounts.shapes import (
    Acknowledged,
    Guest,
    PasswordRequest,
    Reauthentication,
    Session,
    SessionRefused,
    SignIn,
    SignUp,
)
from common.api import SIGN_IN_API_PREFIX
from common.api.routes import JSON, Refused, Section, Terms
from common.errors import Refusal
from engine.shapes import About

ACCOUNTS = Section("Accounts")

_BY_ALLAUTH: Terms = {
    "prefix": f"{SIGN_IN_API_PREFIX}app/v1/auth",
    "headers": {"X-Session-Token": About("A guest's, whose games then go to the account.")},
    "replies": {JSON: Session},
    "other_statuses": {
        400: (
            "The `errors` say what is wrong. A body that isn't JSON gets none back.",
            SessionRefused,
        ),
        401: ("A step is pending, such as `verify_email` or `mfa_authenticate`.", Session),
        403: ("It is not allowed here.", SessionRefused),
        409: ("The caller is signed in already.", SessionRefused),
        410: ("That token's session has ended.", Session),
        429: ("There have been too many tries.", SessionRefused),
    },
}
ACCOUNTS.describe(
    "POST /signup",
    "signUp",
    """Make a person's account.

    In production it answers 401: the player follows the link that they are mailed, and signs in.
    """,
    body=SignUp,
    like=_BY_ALLAUTH,
)
ACCOUNTS.describe(
    "POST /login", "signIn", "Sign in, and get a token.", body=SignIn, like=_BY_ALLAUTH
)
ACCOUNTS.describe(
    "POST /reauthenticate",
    "reauthenticate",
    "Give the password again.\n\nFor five minutes, the account may then be exported or deleted.",
    body=Reauthentication,
    headers={"X-Session-Token": About("The person's.")},
    like=_BY_ALLAUTH,
)
ACCOUNTS.describe(
    "POST /password/request",
    "requestPassword",
    "Mail a link that resets a password.\n\nThe answer is the same for an unknown address.",
    body=PasswordRequest,
    headers={},
    replies={JSON: Acknowledged},
    like=_BY_ALLAUTH,
)


@ACCOUNTS.route("POST /guests", "startGuest", status=201, ignores_caller=True)
def new_guest(request: Request) -> Guest:
    """Play as a guest.

    For apps. Send the token as `X-Session-Token` from then on.
    """
    session = SessionStore()
    guest = start_guest(session, request.META.get("REMOTE_ADDR", ""))
    session.save()
    return {**guest.as_json(), "sessionToken": str(session.session_key)}


@ACCOUNTS.route(
    "DELETE /me/session",
    "signOut",
    refusals=[Refused(403, "people_only", "An agent has no session. Rotate its key instead.")],
)
def sign_out(request: Request) -> None:
    """Sign out.

    The token ends, and so do this device's notifications. A guest can't come back.
    """
    if caller(request).is_agent:
        raise Refusal(403, "people_only", _("An agent has no session. Rotate its key instead."))
    if token := request.headers.get(TOKEN_HEADER):
        request._request.session = SessionStore(token)
    logout(request._request)
