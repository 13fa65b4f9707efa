"""What a poller has been told so far.

Neither an id nor a time can say that, as rows commit in another order. So a cursor names each
turn that was listed, and the last of the serials that notices get when they are first read.
"""

import base64
import re
from dataclasses import dataclass
from hashlib import blake2b

from django.utils.translation import gettext as _

from common.errors import malformed

_MARK_LENGTH = 6
_FORM = re.compile(rf"([0-9]{{1,18}})-((?:[A-Za-z0-9_-]{{{_MARK_LENGTH}}})*)")


@dataclass(frozen=True)
class Cursor:
    serial: int = 0
    turns: frozenset[str] = frozenset()

    @classmethod
    def read(cls, text: str | None) -> "Cursor":
        if not text:
            return cls()
        parts = _FORM.fullmatch(text)
        if parts is None:
            raise malformed(_("after: that is not one of our cursors. Use a reply's `cursor`."))
        return cls(int(parts[1]), frozenset(re.findall("." * _MARK_LENGTH, parts[2])))

    def __str__(self) -> str:
        return f"{self.serial}-{''.join(sorted(self.turns))}"

    def is_ahead_of(self, other: "Cursor") -> bool:
        return self.serial > other.serial or not self.turns <= other.turns


def turn_mark(seat_id: int, nonce: int) -> str:
    digest = blake2b(f"{seat_id}:{nonce}".encode(), digest_size=6).digest()
    return base64.urlsafe_b64encode(digest).decode()[:_MARK_LENGTH]
