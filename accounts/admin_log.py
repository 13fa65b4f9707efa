"""The admin's log keeps each row's title and staff's reasons, and both can name a player."""

import re
from collections.abc import Sequence

from django.contrib.admin.models import LogEntry
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model, Q


def forget_in_log(names: dict[str, str], addresses: Sequence[str]) -> None:
    """`names` are the former names of players who are anonymous by now, by their ids.

    A name may be a common word, so it goes only from entries about something of theirs.
    """
    own = LogEntry.objects.filter(
        object_id__in=list(names), content_type__model__in=["player", "wallet"]
    )
    every_name = {*names.values(), *own.values_list("object_repr", flat=True)}
    named, addressed = _any_of([*every_name, *addresses]), _any_of(addresses)
    mentions = Q(pk__in=[])
    for word in [*every_name, *addresses]:
        mentions |= Q(object_repr__icontains=word) | Q(change_message__icontains=word)
    for entry in LogEntry.objects.filter(mentions).select_related("content_type"):
        row, title = _row_of(entry), entry.object_repr
        if named.search(title):
            title = named.sub("…", title) if row is None else str(row)
        is_theirs = title != entry.object_repr or (row is not None and _points_at(row, set(names)))
        LogEntry.objects.filter(pk=entry.pk).update(
            object_repr=addressed.sub("…", title)[:200],
            change_message=(named if is_theirs else addressed).sub("…", entry.change_message),
        )


def _any_of(words: Sequence[str]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)


def _row_of(entry: LogEntry) -> Model | None:
    if entry.content_type is None or entry.content_type.model_class() is None:
        return None
    try:
        return entry.get_edited_object()
    except ObjectDoesNotExist:
        return None


def _points_at(row: Model, ids: set[str]) -> bool:
    keys = [field for field in row._meta.fields if field.is_relation or field.primary_key]
    return any(getattr(row, field.attname) in ids for field in keys)
