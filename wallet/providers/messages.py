"""Reading what a provider sent, and saying what came of it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from wallet.models import Wallet

LONGEST_ID = 255
LONGEST_URL = 2000
LARGEST_NUMBER = 2**53
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LATEST = datetime(9000, 1, 1, tzinfo=UTC)


class Unusable(Exception):
    """Authentic, but it matches no player or product, or makes no sense. It waits for staff."""

    def __init__(self, note: str, wallet: Wallet | None = None) -> None:
        super().__init__(note)
        self.note = note
        self.wallet = wallet


@dataclass(frozen=True)
class Outcome:
    note: str
    wallet: Wallet | None = None


Act = Callable[[], Outcome]
"""The writes for one event. Whatever had to be fetched for them has been."""


def nothing_to_do(note: str) -> Act:
    return lambda: Outcome(note)


class Fields:
    """A JSON value whose every part may be missing. One of the wrong type reads as missing, and
    so does text that the database could not hold."""

    def __init__(self, value: Any) -> None:
        self.value = value

    @classmethod
    def parse(cls, body: bytes) -> "Fields":
        try:
            return cls(json.loads(body))
        except (ValueError, RecursionError):
            return cls(None)

    def __getitem__(self, key: str) -> "Fields":
        return Fields(self.value.get(key) if isinstance(self.value, dict) else None)

    @property
    def each(self) -> list["Fields"]:
        return [Fields(item) for item in self.value] if isinstance(self.value, list) else []

    @property
    def by_key(self) -> dict[str, "Fields"]:
        return {key: self[key] for key in self.value} if isinstance(self.value, dict) else {}

    @property
    def text(self) -> str:
        return self._printable(LONGEST_ID)

    @property
    def url(self) -> str:
        url = self._printable(LONGEST_URL)
        return url if url.startswith(("https://", "http://")) else ""

    @property
    def id(self) -> str:
        """Stripe gives either an id or the whole object."""
        return self.text or self["id"].text

    @property
    def is_true(self) -> bool:
        return self.value is True

    @property
    def number(self) -> float:
        is_usable = type(self.value) in (int, float) and abs(self.value) < LARGEST_NUMBER
        return self.value if is_usable else 0

    @property
    def count(self) -> int:
        return max(0, int(self.number))

    @property
    def time(self) -> datetime | None:
        """From seconds."""
        return _after_epoch(self.count * 1000)

    @property
    def time_from_ms(self) -> datetime | None:
        return _after_epoch(self.count)

    def _printable(self, longest: int) -> str:
        text = self.value
        return text if isinstance(text, str) and len(text) <= longest and text.isprintable() else ""


def _after_epoch(milliseconds: int) -> datetime | None:
    if not 0 < milliseconds < (_LATEST - _EPOCH).total_seconds() * 1000:
        return None
    return _EPOCH + timedelta(milliseconds=milliseconds)
