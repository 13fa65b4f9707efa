from datetime import UTC, datetime

from django import template
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

from matches.models import Series
from tournaments.models import Tournament
from tournaments.rules.standings import Term

register = template.Library()


@register.filter
def local_time(moment: datetime) -> str:
    """In UTC, until a script puts it on the reader's own clock."""
    in_utc = format_date(moment.astimezone(UTC), "D j M Y, H:i T")
    return format_html('<time datetime="{}" data-local>{}</time>', moment.isoformat(), in_utc)


@register.filter
def addends(terms: list[Term], figure: str) -> str:
    """The left side of a sum, with its equals sign."""
    return " + ".join(str(getattr(term, figure)) for term in terms) + " = " if terms else ""


@register.simple_tag
def tournament_of(series: Series) -> Tournament | None:
    if series.kind != Series.Kind.EVENT:
        return None
    return Tournament.objects.filter(rounds__pairings__series=series).first()
