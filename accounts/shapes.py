"""Players in the API's replies, and what allauth's routes for apps take and give."""

from datetime import datetime
from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from accounts.models import Player
from common.api.routes import Refused
from common.api.shapes import spelled_out
from engine.shapes import About
from toolkit.shapes import Name, PlayerCard, PlayerId, PlayerKind

spelled_out[PlayerKind] = Annotated[str, About(enum=Player.Kind.values)]

ACCOUNT_REQUIRED = Refused(403, "account_required", "Sign up first: a guest can't do this.")

Email = Annotated[str, About(example="alice@example.com")]
Password = Annotated[str, About(example="a long and private phrase")]
Token = Annotated[str, About("Send it as `X-Session-Token`.", example="7d1kq0w3hs8c5vzn")]


class Guest(PlayerCard):
    sessionToken: Token


class Me(PlayerCard):
    email: Email | None
    joinedAt: datetime


SignUp = TypedDict(
    "SignUp",
    {
        "username": Annotated[str, About(example="Dora")],
        "email": Annotated[str, About(example="dora@example.com")],
        "password": Password,
        "cf-turnstile-response": NotRequired[Annotated[str, About("If the host uses Turnstile.")]],
    },
)


class SignIn(TypedDict):
    """It has either `username` or `email`."""

    username: NotRequired[str]
    email: NotRequired[Email]
    password: Password


class Reauthentication(TypedDict):
    password: Password


class PasswordRequest(TypedDict):
    email: Email


class Acknowledged(TypedDict):
    status: Annotated[int, About(example=200)]


class SessionUser(TypedDict):
    id: PlayerId
    username: Name
    email: NotRequired[Email]


class SessionFlow(TypedDict):
    id: Annotated[str, About(example="verify_email")]
    is_pending: NotRequired[bool]


class SessionData(TypedDict, total=False):
    user: SessionUser
    flows: Annotated[list[SessionFlow], About("With a 401: the steps that may come next.")]


class SessionMeta(TypedDict):
    is_authenticated: bool | None
    session_token: NotRequired[Token]


class Session(TypedDict):
    status: Annotated[int, About("The same as the reply's own.", example=200)]
    data: SessionData
    meta: SessionMeta


class SessionError(TypedDict):
    code: Annotated[str, About(example="invalid")]
    message: str
    param: NotRequired[Annotated[str, About("The key that is at fault.")]]


class SessionRefused(TypedDict):
    status: Annotated[int, About("The same as the reply's own.", example=400)]
    errors: NotRequired[list[SessionError]]
