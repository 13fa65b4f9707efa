"""Newest-first pages by key, so that the thousandth costs what the first does."""

import base64
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model, Q, QuerySet
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from common.errors import malformed

PAGE_SIZE = 50
Row = TypeVar("Row", bound=Model)
Item = TypeVar("Item")
Shown = TypeVar("Shown")


@dataclass(frozen=True)
class Page(Generic[Item]):
    rows: list[Item]
    next: str | None
    """The cursor of the following page."""
    is_later_page: bool

    def shown_as(self, show: Callable[[Item], Shown]) -> "Page[Shown]":
        return Page([show(row) for row in self.rows], self.next, self.is_later_page)


def page_of(
    rows: QuerySet[Row], cursor: str | None, by: Sequence[str] = ("id",), size: int = PAGE_SIZE
) -> Page[Row]:
    """`by` names fields that together are unique; rows come in their descending order."""
    if cursor:
        rows = _after(rows, cursor, by)
    found = list(rows.order_by(*(f"-{field}" for field in by))[: size + 1])
    if len(found) <= size:
        return Page(found, None, bool(cursor))
    position = json.dumps([str(getattr(found[size - 1], field)) for field in by])
    return Page(found[:size], urlsafe_base64_encode(position.encode()), bool(cursor))


def _after(rows: QuerySet[Row], cursor: str, by: Sequence[str]) -> QuerySet[Row]:
    try:
        values = json.loads(base64.urlsafe_b64decode(cursor[:400] + "=="))
        if not isinstance(values, list) or not all(str.isprintable(value) for value in values):
            raise ValueError(values)
        later, same = Q(), Q()
        for field, value in zip(by, values, strict=True):
            later |= same & Q(**{f"{field}__lt": value})
            same &= Q(**{field: value})
        # The first condition repeats the second, in a form that an index can seek to.
        return rows.filter(Q(**{f"{by[0]}__lte": values[0]}), later)
    except (ValueError, TypeError, OverflowError, ValidationError):
        raise malformed(_("That cursor is not one of ours. Use a page's `next`.")) from None
