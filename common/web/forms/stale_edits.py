"""An edit made on a page that has gone out of date is refused, with what changed.

A form sends every field, so it would put back whatever somebody else has changed since. And Django
ignores a value whose field has left the form, and reports success.
"""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from django import forms
from django.contrib.admin import ModelAdmin
from django.contrib.admin.utils import unquote
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from common.db.locks import locked

SHOWN = "_shown"
MOST_CHARACTERS_QUOTED = 200


class FreshForm(forms.BaseForm):
    """Its template includes `form.shown_values`, by which it knows what its page showed."""

    def why_fixed(self) -> StrOrPromise:
        """Why a field may have left the form since its page was opened."""
        return ""

    def shown_values(self) -> str:
        shown = {field.html_name: [str(field.label), _digest(_stored(field))] for field in self}
        return forms.HiddenInput().render(SHOWN, signing.dumps(shown, salt=SHOWN, compress=True))

    def full_clean(self) -> None:
        faults = self._faults() if SHOWN in self.data else []
        super().full_clean()
        for name, message in faults:
            self.add_error(name, message)

    def _faults(self) -> list[tuple[str | None, str]]:
        try:
            shown = signing.loads(self.data[SHOWN], salt=SHOWN)
        except signing.BadSignature:
            return [(None, _("That page was out of date. Check the values, and save again."))]
        sent: Any = self.data
        self.data = kept = sent.copy()
        fields = {field.html_name: field for field in self}
        faults: list[tuple[str | None, str]] = []
        for name, (label, digest) in shown.items():
            is_edited = _digest(sent.getlist(name)) != digest
            if (field := fields.get(name)) is None:
                if is_edited:
                    message = _("Nothing was saved: “%s” can no longer be changed.") % label
                    faults.append((None, f"{message} {self.why_fixed()}".strip()))
            elif _digest(stored := _stored(field)) not in (digest, _digest(sent.getlist(name))):
                if is_edited:
                    message = _(
                        "This was changed to “%s” after you opened the page, so nothing was "
                        "saved. Save again to replace it with yours."
                    )
                else:
                    kept.setlist(name, stored)
                    message = _(
                        "This was changed to “%s” after you opened the page, so nothing was "
                        "saved. Save again to keep it, with your other changes."
                    )
                faults.append((field.name, message % _in_words(field, stored)))
        return faults


class FreshAdmin(ModelAdmin[Any]):
    """The admin site mixes this into every model's admin."""

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **options)
        return type(form.__name__, (form, FreshForm), {}) if obj else form

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *more: Any, **options: Any
    ) -> HttpResponse:
        row = (
            request.method == "POST" and object_id and self.get_object(request, unquote(object_id))
        )
        if not (row and self.has_change_permission(request, row)):
            return super().changeform_view(request, object_id, *more, **options)
        # Django reads the row and then writes all of its columns. Nobody may write in between.
        with transaction.atomic():
            locked(self.model._base_manager.filter(pk=row.pk)).first()
            return super().changeform_view(request, object_id, *more, **options)


def _stored(field: forms.BoundField) -> list[str]:
    """What a browser would send for the stored value."""
    value, widget = field.field.prepare_value(field.initial), field.field.widget
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    if isinstance(field.field, forms.ChoiceField):
        return [str(each) for each in forms.SelectMultiple().format_value(value) or []]
    return [widget.format_value(value) or ""]


def _digest(values: Iterable[str]) -> str:
    # Browsers send line breaks in a form of their own.
    lines = sorted(value.strip().splitlines() for value in values if value.strip())
    return sha256(repr(lines).encode()).hexdigest()[:16]


def _in_words(field: forms.BoundField, values: list[str]) -> str:
    if isinstance(field.field, forms.BooleanField):
        return _("yes") if values else _("no")
    labels = {str(key): str(label) for key, label in getattr(field.field, "choices", ())}
    words = ", ".join(labels.get(value, value) for value in values)
    return Truncator(words).chars(MOST_CHARACTERS_QUOTED)
