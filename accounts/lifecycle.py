"""How each app takes part when accounts are merged, exported or deleted.

An app connects when it is ready. Receivers run in the order of INSTALLED_APPS, which is also the
order of locks.
"""

from collections.abc import Callable

from django.dispatch import Signal

from accounts.models import Player

merging_players = Signal()
"""Sent with `source` and `target`, inside the merge's transaction. The source is a guest or a
person. Each app moves its own rows, and may raise a Refusal to call the merge off."""

deleting_players = Signal()
"""Sent with `players`, a person or guest and then their agents, inside the deletion's transaction.
Each app ends what they have under way and erases what is personal. The players' rows stay, without
their names, so history may go on pointing at them."""

exporters: dict[str, Callable[[Player], object]] = {}
"""The parts of an export, by their JSON key. Each is asked about the person and about each of
their agents. It gives JSON values and times, or None if it has nothing, and never a secret. A part
that can be long is an iterator, which is written out as a list."""
