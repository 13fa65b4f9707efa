"""Shared pieces of the admin, where money and results are shown but never edited."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.contrib.admin import ModelAdmin, ShowFacets
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from common.errors import Refusal

PAGES_COUNTED_AHEAD = 2
MOST_PAGES = 1000


class EditOnly:
    """For a ModelAdmin or an inline. Not even a superuser adds or deletes a row."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnly(EditOnly):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class WithActs(ModelAdmin[Any]):
    acts: ClassVar[tuple[str, ...]]
    """Each has a method `<act>_view`, which is given a row's id."""
    id_converter = "int"

    def get_urls(self) -> list[URLPattern]:
        own = [
            path(
                f"<{self.id_converter}:row_id>/{act}/",
                self.admin_site.admin_view(getattr(self, f"{act}_view")),
                name=f"{self.opts.app_label}_{self.opts.model_name}_{act}",
            )
            for act in self.acts
        ]
        return [*own, *super().get_urls()]

    def act_with_reason(
        self,
        request: HttpRequest,
        row: Model,
        act: Callable[[], object],
        *,
        title: str,
        note: str,
        logged_as: str,
        done: str,
    ) -> HttpResponse:
        """Asks why, then acts and logs that in one transaction, and shows the row."""
        form = ReasonForm(request.POST or None)
        if not form.is_valid():
            return action_form_page(self, request, row, form, title, note)
        try:
            with transaction.atomic():
                act()
                self.log_change(request, row, f"{logged_as}: {form.cleaned_data['reason']}")
            self.message_user(request, done)
        except Refusal as refusal:
            self.message_user(request, refusal.message, messages.ERROR)
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", row.pk)


class AtLeast(int):
    def __str__(self) -> str:
        return f"{self:d}+"


class NearbyPaginator(Paginator[Any]):
    """Counting a million rows is slow, so it counts only a few pages past the one being read."""

    reading = 1

    @cached_property
    def count(self) -> int:
        rows, most = self.object_list, (self.reading + PAGES_COUNTED_AHEAD) * self.per_page
        if not isinstance(rows, QuerySet):
            return len(rows)
        found = rows.order_by().values("pk")[: most + 1].count()
        return found if found <= most else AtLeast(most)


class IndexedOrder(ChangeList):
    def get_ordering_field(self, field_name: Any) -> Any:
        """Django takes `sortable_by` as a matter of links, and would still sort by any column."""
        is_sortable = field_name in (self.sortable_by or ())
        return super().get_ordering_field(field_name) if is_sortable else None


class LargeTableAdmin(ModelAdmin[Any]):
    """Whatever it filters or sorts by needs an index, unless the table is small or evenly split."""

    show_full_result_count = False
    show_facets = ShowFacets.NEVER
    sortable_by: ClassVar[Any] = ()
    linked_by: Sequence[str] = ()
    """Fields that other pages' links narrow the list by."""

    def get_changelist(self, request: HttpRequest, **options: Any) -> type[ChangeList]:
        return IndexedOrder

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *more: Any, **options: Any
    ) -> Paginator[Any]:
        paginator = NearbyPaginator(queryset, per_page, *more, **options)
        with suppress(ValueError):
            paginator.reading = min(max(int(request.GET.get(PAGE_VAR, 1)), 1), MOST_PAGES)
        return paginator

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, and so give a secret away a letter at a time."""
        return lookup.removesuffix("__exact") in (*self.list_filter, *self.linked_by)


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
