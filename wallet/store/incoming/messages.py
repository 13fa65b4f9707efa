"""Reading what a provider sent into types, and saying what came of it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, NamedTuple, Self

from django.utils.translation import gettext as _
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from common.errors import Refusal
from wallet.models import Wallet

FAULTS_NAMED = 3

# A database can't hold every character, nor text of any length.
Text = Annotated[str, Field(max_length=255, pattern=r"^\P{C}*$")]
Id = Annotated[Text, Field(min_length=1)]
Url = Annotated[str, Field(max_length=2000, pattern=r"^https?://\P{C}+$")]
Count = Annotated[int, Field(strict=True, ge=0, lt=2**53)]
Time = Annotated[
    AwareDatetime, Field(gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))
]
"""From ISO 8601, or from seconds or milliseconds since 1970."""


class Unusable(Exception):
    """Authentic, but it matches no player or product, or makes no sense. It waits for staff."""

    def __init__(self, note: str, wallet: Wallet | None = None) -> None:
        super().__init__(note)
        self.note = note
        self.wallet = wallet


class Message(BaseModel):
    """Names only the fields that we read. Providers add others without warning."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    @classmethod
    def parse(cls, body: bytes | str) -> Self:
        try:
            return cls.model_validate_json(body)
        except ValidationError as error:
            faults = "; ".join(
                f"{'.'.join(map(str, fault['loc'])) or 'body'}: {fault['msg']}"
                for fault in error.errors()[:FAULTS_NAMED]
            )
            raise Unusable(_("It could not be read. %s") % faults) from None

    @classmethod
    def parse_if_possible(cls, body: bytes | str) -> Self | None:
        with suppress(Unusable):
            return cls.parse(body)
        return None


class Envelope(NamedTuple):
    """An authentic message. One with no id of its own is known by its content."""

    body: bytes
    id: str = ""
    kind: str = ""


@dataclass(frozen=True)
class Outcome:
    note: str
    wallet: Wallet | None = None
    forgets_buyer: bool = False
    """The message is of somebody's deletion, so its body is not kept."""


Act = Callable[[], Outcome]
"""The writes for one event. Whatever had to be fetched for them has been."""


def nothing_to_do(note: str) -> Act:
    return lambda: Outcome(note)


def granted_to(amount: int, wallet: Wallet | None) -> Outcome:
    return Outcome(_("Granted %(n)d credits.") % {"n": amount}, wallet)


def applied_to(wallet: Wallet | None) -> Outcome:
    """The outcome of news about a payment, which may have come before the payment's own."""
    return Outcome(
        _("Applied.") if wallet else _("Noted. No credits were granted for it so far."), wallet
    )


def bad_signature() -> Refusal:
    return Refusal(400, "bad_signature", _("The signature is missing, wrong or too old."))
