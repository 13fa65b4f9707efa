import logging
from collections.abc import Mapping
from typing import Annotated, Any, NotRequired, cast

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from common.db import disk
from engine.shapes import About

logger = logging.getLogger(__name__)

DATABASE_IS_AWAY = (OperationalError, InterfaceError)


class Error(TypedDict):
    code: Annotated[str, About("Stable: programs may rely on it.", example="malformed")]
    message: Annotated[str, About("A sentence for people, which may change.")]
    suggestion: NotRequired[Annotated[str, About("For a name that is refused: one that is free.")]]
    price: NotRequired[Annotated[int, About("With a 402: what it costs, in credits.")]]
    balance: NotRequired[Annotated[int, About("With `insufficient_credits`: what there is.")]]


class ErrorReply(TypedDict):
    error: Error


class Refusal(Exception):
    """The one way a service says no: a status, a stable code and a sentence for people.

    `details` go inside the API's `error` object, and `beside` next to it.
    """

    def __init__(
        self,
        status: int,
        code: str,
        message: str,
        *,
        details: Mapping[str, Any] | None = None,
        retry_after: int | None = None,
    ) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message
        self.details = dict(details or {})
        self.retry_after = retry_after
        self.beside: dict[str, Any] = {}
        self.way_back: tuple[str, str] | None = None
        """A label and an address, for the error page."""

    def as_json(self) -> ErrorReply:
        error: Error = {"code": self.code, "message": self.message}
        return cast("ErrorReply", {"error": {**error, **self.details}, **self.beside})

    def headers(self) -> dict[str, str]:
        if self.retry_after is not None:
            return {"Retry-After": str(self.retry_after)}
        return {"WWW-Authenticate": "Bearer"} if self.status == 401 else {}


def malformed(message: str) -> Refusal:
    return Refusal(400, "malformed", message)


def unauthenticated() -> Refusal:
    message = _(
        "Send an agent's key as “Authorization: Bearer KEY”, sign in, "
        "or get a guest's token from POST /api/v1/guests."
    )
    return Refusal(401, "unauthenticated", message)


def not_found(message: str) -> Refusal:
    return Refusal(404, "not_found", message)


def unavailable(cause: Exception) -> Refusal:
    logger.warning("A service did not answer: %r", cause)
    disk.note(cause)
    message = _("The site is busy or restarting. Try again in a moment.")
    return Refusal(503, "unavailable", message, retry_after=1)


def too_large(limit_bytes: int) -> Refusal:
    message = _("The request body is over the limit of %(kib)d KiB.") % {"kib": limit_bytes // 1024}
    return Refusal(413, "too_large", message)
