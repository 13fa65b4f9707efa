"""The fields of the organiser's form that Django doesn't have."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from engine.options import Option
from tournaments.formats import FORMATS
from tournaments.models import MOST_CREDITS, MOST_PRIZES, MOST_ROUNDS


class ListField(forms.CharField):
    """Values with commas between."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)

    def clean(self, value: Any) -> list[Any]:
        return [item.strip() for item in re.split("[,;]", super().clean(value)) if item.strip()]


class PrizesField(ListField):
    def clean(self, value: Any) -> list[int]:
        items = [word for item in super().clean(value) for word in item.split()]
        if len(items) > MOST_PRIZES:
            raise ValidationError(_("There can be %d prizes at most.") % MOST_PRIZES)
        for item in items:
            # "1,000" must not pass for a prize of 1 and a prize of 0.
            if not re.fullmatch("[1-9][0-9]{0,8}", item) or int(item) > MOST_CREDITS:
                message = _("“%(item)s” is not a whole number from 1 to %(most)d.")
                raise ValidationError(message % {"item": item, "most": MOST_CREDITS})
        prizes = list(map(int, items))
        if prizes != sorted(prizes, reverse=True):
            raise ValidationError(_("No prize can be larger than the one before it."))
        return prizes


def maps_named(option: Option, names: list[str]) -> list[Any]:
    if len(names) > MOST_ROUNDS:
        raise ValidationError(_("Name %d maps at most.") % MOST_ROUNDS)
    known = {
        name.casefold(): choice.value(2)
        for choice in option.choices
        for name in (choice.key, choice.label)
    }
    for name in names:
        if name.casefold() not in known:
            message = _("There is no map “%(name)s”. The maps are %(maps)s.")
            maps = ", ".join(choice.key for choice in option.choices)
            raise ValidationError(message % {"name": name, "maps": maps})
    return [known[name.casefold()] for name in names]


class FormatSelect(forms.Select):
    """Each option says what it is, and which settings it has, for a script to show."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option, system = super().create_option(name, value, *args, **kwargs), FORMATS[value]
        option["attrs"]["data-settings"] = " ".join(system.settings)
        option["attrs"]["data-summary"] = system.summary
        return option
