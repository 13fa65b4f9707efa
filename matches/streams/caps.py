"""The cap on one caller's open streams and long polls, in this process."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from matches import limits

_open_streams: Counter[str] = Counter()


@contextmanager
def counted(caller: str | None) -> Iterator[None]:
    if caller is None:
        yield
        return
    message = _("You have %(most)d streams open. Close one, or follow several games on one.")
    limits.check_cap(_open_streams[caller], limits.MOST_STREAMS, "too_many_streams", message)
    _open_streams[caller] += 1
    try:
        yield
    finally:
        _open_streams[caller] -= 1
        if not _open_streams[caller]:
            del _open_streams[caller]
