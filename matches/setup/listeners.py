"""How later apps hear that a match is over: through a row, and in a transaction of their own."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from django.db import transaction

from common.background.due import nudge
from matches.models import MatchEnded, Series


class Listener(NamedTuple):
    kinds: Collection[Series.Kind]
    act: Callable[[Series], object]
    only_if_rated: bool = False


listeners: dict[str, Listener] = {}
"""Each app adds itself when it is ready, under a name that it keeps: rows store it."""


def leave_word(series: Series) -> None:
    rows = [
        MatchEnded(series=series, listener=name)
        for name, listener in listeners.items()
        if series.kind in listener.kinds and (series.rated or not listener.only_if_rated)
    ]
    for row in MatchEnded.objects.bulk_create(rows):
        nudge("matches.tasks.pass_on_ending", row.pk)


@transaction.atomic
def pass_on(ending_id: int) -> None:
    """The row goes with the listener's own writes, so it acts exactly once."""
    endings = MatchEnded.objects.filter(pk=ending_id)
    ending = endings.select_related("series").first()
    if ending and endings.delete()[0]:
        listeners[ending.listener].act(ending.series)
