"""Acts that ask for a reason, and who may do them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from common.admin_tools import LargeTableAdmin, ReasonForm, action_form_page
from common.errors import Refusal
from tournaments.models import Tournament


def staff_of(request: HttpRequest) -> Player:
    if not isinstance(request.user, Player):
        raise PermissionDenied
    return request.user


def events_of(request: HttpRequest) -> QuerySet[Tournament]:
    """An organiser sees only their own."""
    staff, events = staff_of(request), Tournament.objects.all()
    return events if staff.is_superuser else events.filter(organiser=staff)


@dataclass(frozen=True, kw_only=True)
class Act:
    title: StrOrPromise
    note: StrOrPromise
    is_offered: Callable[[Any], object]
    do: Callable[[Any, Player, dict[str, Any]], None]
    """Given the row, who acts, and the form's values."""
    form: type[forms.Form] = ReasonForm
    initial: Callable[[Any], dict[str, Any]] = lambda row: {}
    for_superusers: bool = False


class ActingAdmin(LargeTableAdmin):
    acts: dict[str, Act] = {}

    def get_urls(self) -> list[URLPattern]:
        view, prefix = self.admin_site.admin_view(self.act_view), self._url_prefix
        own = [
            path(f"<slug:pk>/{name}/", view, {"name": name}, name=f"{prefix}_{name}")
            for name in self.acts
        ]
        return [*own, *super().get_urls()]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def offered_acts(self, row: Any, *, to_superuser: bool = False) -> list[tuple[str, str]]:
        return [
            (reverse(f"admin:{self._url_prefix}_{name}", args=[row.pk]), str(act.title))
            for name, act in self.acts.items()
            if act.is_offered(row) and (to_superuser or not act.for_superusers)
        ]

    def row_to_act_on(self, request: HttpRequest, pk: str) -> Any:
        if not request.user.has_perm("tournaments.change_tournament"):
            raise PermissionDenied
        if (row := self.get_object(request, pk)) is None:
            raise Http404
        return row

    def address_after_act(self, row: Any) -> str:
        return reverse(f"admin:{self._url_prefix}_change", args=[row.pk])

    def act_view(self, request: HttpRequest, pk: str, name: str) -> HttpResponse:
        row, act = self.row_to_act_on(request, pk), self.acts[name]
        if act.for_superusers and not staff_of(request).is_superuser:
            raise PermissionDenied
        initial = act.initial(row)
        form = act.form(request.POST if request.method == "POST" else None, initial=initial)
        if not form.is_valid():
            note = str(act.note) % {"row": row, **initial}
            return action_form_page(self, request, row, form, str(act.title), note)
        try:
            act.do(row, staff_of(request), form.cleaned_data)
        except Refusal as refusal:
            self.message_user(request, refusal.message, messages.ERROR)
        else:
            self.log_change(request, row, f"{act.title}: {form.cleaned_data['reason']}")
            self.message_user(
                request, _("Done: %(act)s (%(row)s).") % {"act": act.title, "row": row}
            )
        return redirect(self.address_after_act(row))

    @property
    def _url_prefix(self) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}"
