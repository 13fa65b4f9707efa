import json
from contextlib import suppress

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.rights import staff_who_may
from common.errors import Refusal
from common.staff.admin_tools import ReasonForm, WithActs, action_form_page
from wallet.admin.searching import MoneyList
from wallet.models import ProviderEvent
from wallet.registry import providers
from wallet.store.incoming import inbox


@admin.register(ProviderEvent)
class ProviderEventAdmin(WithActs, MoneyList):
    acts = ("replay", "dismiss")
    list_display = ["id", "received_at", "provider", "type", "wallet", "status", "note"]
    list_select_related = ["wallet__player"]
    list_filter = ["status", "provider"]
    ordering = ["-id"]
    search_fields = ["event_id"]
    fields = ["status", "note", "provider", "type", "event_id", "wallet", "received_at", "message"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ProviderEvent]:
        return super().get_queryset(request).defer("body")

    @admin.display(description=gettext_lazy("Message"))
    def message(self, event: ProviderEvent) -> str:
        body = bytes(event.body)
        if provider := providers().get(event.provider):
            body = provider.for_staff(body)
        text = body.decode(errors="replace")
        with suppress(ValueError, RecursionError):
            text = json.dumps(json.loads(text), indent=2)
        return format_html(
            '<pre class="event-body">{}</pre>', text or _("Erased with its account.")
        )

    def replay_view(self, request: HttpRequest, row_id: int) -> HttpResponse:
        note = _("The event is acted on as if it had just arrived. Nothing is granted twice.")
        return self._act(request, row_id, "replay", _("Replay"), note)

    def dismiss_view(self, request: HttpRequest, row_id: int) -> HttpResponse:
        note = _("The event leaves the queue with nothing done. It can still be replayed.")
        return self._act(request, row_id, "dismiss", _("Dismiss"), note)

    def _act(self, request: HttpRequest, pk: int, verb: str, title: str, note: str) -> HttpResponse:
        staff_who_may(request, "wallet.replay_providerevent")
        event, form = get_object_or_404(ProviderEvent, pk=pk), ReasonForm(request.POST or None)
        if not form.is_valid():
            return action_form_page(self, request, event, form, title, note)
        reason = form.cleaned_data["reason"]
        try:
            if verb == "dismiss":
                inbox.dismiss(event, reason)
            else:
                event = inbox.replay(event)
                self.message_user(
                    request, event.note, messages.SUCCESS if event.is_finished else messages.WARNING
                )
            self.log_change(request, event, f"{verb.capitalize()}: {reason}")
        except Refusal as refused:
            self.message_user(request, str(refused), messages.ERROR)
        return redirect("admin:wallet_providerevent_change", pk)
