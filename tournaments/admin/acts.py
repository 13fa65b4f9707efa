"""Acts that ask for a reason. The services say who may do them, and when."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.credentials.identity import signed_in
from accounts.models import Player
from common.errors import Refusal
from common.staff.admin_tools import LargeTableAdmin, ReasonForm, action_form_page
from tournaments.models import Tournament
from tournaments.planning.rights import may_run


@dataclass(frozen=True, kw_only=True)
class Act:
    title: StrOrPromise
    note: StrOrPromise
    check: Callable[[Any, Player], None]
    """The service's own check of the row and who acts. What it refuses is not offered."""
    is_needed: Callable[[Any], object] = lambda row: True
    """False if it would change nothing."""
    do: Callable[[Any, Player, dict[str, Any]], None]
    """Given the row, who acts, and the form's values."""
    form: type[forms.Form] = ReasonForm
    initial: Callable[[Any], dict[str, Any]] = lambda row: {}

    def refusal(self, row: Any, staff: Player) -> Refusal | None:
        if not self.is_needed(row):
            return Refusal(409, "not_needed", _("That would change nothing now."))
        try:
            self.check(row, staff)
        except Refusal as refusal:
            return refusal
        return None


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

    def event_of(self, row: Any) -> Tournament:
        raise NotImplementedError

    def offered_acts(self, row: Any, staff: Player) -> list[tuple[str, str]]:
        return [
            (reverse(f"admin:{self._url_prefix}_{name}", args=[row.pk]), str(act.title))
            for name, act in self.acts.items()
            if may_run(staff, self.event_of(row)) and not act.refusal(row, staff)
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
        if request.method != "POST" and (unfit := act.refusal(row, signed_in(request))):
            return self._refuse(request, row, unfit)
        initial = act.initial(row)
        form = act.form(request.POST if request.method == "POST" else None, initial=initial)
        if not form.is_valid():
            note = str(act.note) % {"row": row, **initial}
            return action_form_page(self, request, row, form, str(act.title), note)
        try:
            act.do(row, signed_in(request), form.cleaned_data)
        except Refusal as refusal:
            return self._refuse(request, row, refusal)
        self.log_change(request, row, f"{act.title}: {form.cleaned_data['reason']}")
        self.message_user(request, _("Done: %(act)s (%(row)s).") % {"act": act.title, "row": row})
        return redirect(self.address_after_act(row))

    def _refuse(self, request: HttpRequest, row: Any, refusal: Refusal) -> HttpResponse:
        if refusal.status == 403:
            raise PermissionDenied(refusal.message)
        self.message_user(request, refusal.message, messages.ERROR)
        return redirect(self.address_after_act(row))

    @property
    def _url_prefix(self) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}"
