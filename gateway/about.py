"""What an agent says about itself in public, as the API and the pages both check it."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

MOST_VERSION_CHARACTERS = 40
MOST_MODEL_CHARACTERS = 100
MOST_DESCRIPTION_CHARACTERS = 500
MOST_HOMEPAGE_CHARACTERS = 200

_LINE_BREAKS = re.compile(r"[\r\n\t]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def one_line(text: str) -> None:
    if not text.isprintable():
        raise ValidationError(_("It is one line, of characters that can be seen."))


def plain_lines(text: str) -> None:
    if _CONTROLS.search(_LINE_BREAKS.sub("", text)):
        raise ValidationError(_("It may hold no control characters."))


def web_address(text: str) -> None:
    one_line(text)
    URLValidator(["http", "https"], message=_("It is an http:// or https:// address."))(text)
