"""What the three lists share: acts behind a form, and a search by player."""

from collections.abc import Callable, Sequence

from django import forms
from django.contrib import messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.search import SearchedByPlayer
from common.errors import Refusal
from common.staff.admin_tools import ReadOnly, WithActs, action_form_page


class ActingAdmin(ReadOnly, WithActs, SearchedByPlayer):
    ordering = ["-id"]
    view_on_site = False

    def act(
        self,
        request: HttpRequest,
        row: Model,
        form: forms.Form,
        words: tuple[str, str],
        do: Callable[[str], Model | None],
        left_undone: Sequence[str] = (),
    ) -> HttpResponse:
        """Shows the form under its title and note. Once it is valid, `do` is given the reason.

        That may give another row to show next, and may add sentences to `left_undone`.
        """
        if form.is_valid():
            reason = form.cleaned_data["reason"]
            try:
                shown = do(reason) or row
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
