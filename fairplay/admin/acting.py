"""What the three lists share: acts behind a form, and a search by player."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from accounts.search import ids_matching
from common.errors import Refusal
from common.staff.admin_tools import LargeTableAdmin, ReadOnly, action_form_page


class ActingAdmin(ReadOnly, LargeTableAdmin):
    acts: ClassVar[tuple[str, ...]]
    """Each has a method `<act>_view`, which is given a row's id."""
    searched_players: ClassVar[tuple[str, ...]]
    ordering = ["-id"]
    search_fields = ["id"]
    search_help_text = _("A player's id, e-mail address or name.")
    view_on_site = False

    def get_urls(self) -> list[URLPattern]:
        own = [
            path(
                f"<int:row_id>/{act}/",
                self.admin_site.admin_view(getattr(self, f"{act}_view")),
                name=f"fairplay_{self.opts.model_name}_{act}",
            )
            for act in self.acts
        ]
        return [*own, *super().get_urls()]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not search_term:
            return queryset, False
        players = ids_matching(request, search_term)
        named = Q(*((f"{each}__in", players) for each in self.searched_players), _connector=Q.OR)
        return queryset.filter(named), False

    def act(
        self,
        request: HttpRequest,
        row: Model,
        form: forms.Form,
        words: tuple[str, str],
        do: Callable[[str], Model],
        left_undone: Sequence[str] = (),
    ) -> HttpResponse:
        """Shows the form under its title and note. Once it is valid, `do` is given the reason.

        That gives the row to show next, and may add sentences to `left_undone`.
        """
        if form.is_valid():
            reason = form.cleaned_data["reason"]
            try:
                shown = do(reason)
            except Refusal as refusal:
                form.add_error(None, refusal.message)
            else:
                self.log_change(request, row, "\n".join([f"{words[0]}: {reason}", *left_undone]))
                done = _("Done in part, and logged.") if left_undone else _("Done, and logged.")
                self.message_user(request, done)
                for sentence in left_undone:
                    self.message_user(request, sentence, messages.WARNING)
                return redirect(f"admin:fairplay_{shown._meta.model_name}_change", shown.pk)
        return action_form_page(self, request, row, form, *words)
