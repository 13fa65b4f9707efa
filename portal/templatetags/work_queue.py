from collections.abc import Iterable
from typing import Any

from django import template

from accounts.models import Player
from common.staff.work_queue import Row, Section, sections

register = template.Library()

ROWS_SHOWN = 8


@register.simple_tag
def work_queue(reader: Player) -> list[dict[str, Any]]:
    """The sections that this member of staff may see; those with work in them first."""
    found = [
        (section, list(_rows(section, reader, ROWS_SHOWN + 1)))
        for section in sections.values()
        if reader.has_perm(section.permission)
    ]
    return [
        {"section": section, "rows": rows[:ROWS_SHOWN], "has_more": len(rows) > ROWS_SHOWN}
        for section, rows in sorted(found, key=lambda pair: not pair[1])
    ]


def _rows(section: Section, reader: Player, most: int) -> Iterable[Row]:
    if section.own_rows and not reader.is_superuser:
        return section.own_rows(reader.pk, most)
    return section.rows(most)
