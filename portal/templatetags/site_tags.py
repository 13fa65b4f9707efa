from datetime import datetime, timedelta
from functools import cache

import regex
from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html
from django.utils.timesince import timesince, timeuntil
from django.utils.translation import gettext as _

from accounts.suspensions import suspension_notice

TYPEFACES = [f"vendor/{name}/{name}-latin-wght-normal.woff2" for name in ("inter", "nunito")]

register = template.Library()
register.filter(suspension_notice)


@register.simple_tag
def icon(name: str) -> str:
    """A symbol of img/icons.svg, as decoration: the words beside it carry the meaning."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("img/icons.svg"),
        name,
    )


@register.simple_tag
@cache
def typefaces() -> list[str]:
    """A site that was set up without npm has none."""
    return [file for file in TYPEFACES if finders.find(file)]


@register.simple_tag
def default_game() -> str:
    return settings.GRIDLOCK_DEFAULT_GAME


@register.filter
def initial(name: str) -> str:
    """The first character as a reader counts them, so that an emoji stays whole."""
    return "".join(regex.findall(r"\X", name)[:1]).upper()


@register.filter
def ago(moment: datetime) -> str:
    if timezone.now() - moment < timedelta(minutes=1):
        return _("just now")
    return _("%(time)s ago") % {"time": timesince(moment, depth=1)}


@register.filter
def time_until(moment: datetime) -> str:
    if moment - timezone.now() < timedelta(minutes=1):
        return _("under a minute")
    return timeuntil(moment, timezone.now())


@register.simple_tag
def time_left(deadline: datetime) -> str:
    """site/time-left.js counts its last hour down."""
    seconds = max(int((deadline - timezone.now()).total_seconds()), 0)
    words = _("%(time)s left") % {"time": time_until(deadline)}
    return format_html('<b data-seconds-left="{}">{}</b>', seconds, words)
