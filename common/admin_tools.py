"""Shared pieces of the admin, where money and results are shown but never edited."""

from typing import Any

from django import forms
from django.contrib.admin import ModelAdmin
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

MOST_ROWS_COUNTED = 10_000


class ReadOnly:
    """For a ModelAdmin or an inline. Not even a superuser adds, changes or deletes a row."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class CappedPaginator(Paginator[Any]):
    """Counting a million rows is slow. Past the cap, staff search or filter instead."""

    @cached_property
    def count(self) -> int:
        rows = self.object_list
        return rows[:MOST_ROWS_COUNTED].count() if isinstance(rows, QuerySet) else len(rows)


class LargeTableAdmin(ModelAdmin[Any]):
    paginator = CappedPaginator
    show_full_result_count = False


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=200, widget=forms.TextInput({"size": 80})
    )


def action_form_page(
    admin: ModelAdmin[Any],
    request: HttpRequest,
    row: Model,
    form: forms.Form,
    title: str,
    note: str,
) -> HttpResponse:
    """The page on which staff confirm an action on a row, and say why."""
    context = {
        **admin.admin_site.each_context(request),
        "opts": admin.opts,
        "original": row,
        "form": form,
        "title": title,
        "note": note,
    }
    return TemplateResponse(request, "admin/action_form.html", context)
