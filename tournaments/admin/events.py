from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.dateformat import format as format_date
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from accounts.credentials.identity import signed_in
from common.errors import Refusal
from tournaments.admin.acts import ActingAdmin
from tournaments.admin.estimate import FIGURES, Figures, estimate_in_words
from tournaments.admin.event_acts import EVENT_ACTS
from tournaments.admin.import_page import import_page
from tournaments.admin.plan_form import OPTIONS, PlanForm, planned_field
from tournaments.listings import with_head_count
from tournaments.models import Tournament
from tournaments.pages.wording import plan_in_words, progress_in_words
from tournaments.planning import plans
from tournaments.planning.rights import events_of, may_run
from tournaments.prizes.awards import holds
from tournaments.record import Record
from tournaments.sheets.standings import standings_csv
from wallet.ledger import pots

ACTS_SHOWN = 100
SECTIONS = [
    (None, ["name", "description"]),
    (_("Game"), ["game_name", *OPTIONS, "map_bans", "best_of", "rated"]),
    (_("Clock"), ["turn_seconds", "bank_seconds", "increment_seconds"]),
    (_("When"), ["starts_at", "time_zone", "opens_at", "repeats"]),
    (_("Who"), ["audience", "capacity", "entry_code", "visibility", "check_in"]),
    (
        _("Format"),
        ["format", "minutes", "rounds_wanted", "playoff_size", "break_seconds", "estimate"],
    ),
    (_("Credits"), ["fee", "prizes"]),
]


@admin.register(Tournament)
class TournamentAdmin(ActingAdmin):
    acts = EVENT_ACTS
    form = PlanForm
    readonly_fields = ["estimate"]
    list_display = ["name", "game", "progress", "start", "entrants", "fee", "organiser"]
    list_filter = ["status", "is_demo"]
    list_select_related = ["organiser"]
    ordering = ["-starts_at", "-id"]
    sortable_by = ["start"]
    search_fields = ["name", "=id"]
    view_on_site = False

    class Media:
        css = {"all": ["tournaments/admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return with_head_count(events_of(signed_in(request)))

    def event_of(self, row: Tournament) -> Tournament:
        return row

    def get_fieldsets(self, request: HttpRequest, obj: Tournament | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            return [(None, {"fields": ["name", "description"]})]
        shown = set(plans.changeable(obj) if obj else plans.PLAN)
        if obj is None or obj.is_coming:
            shown.add("estimate")
        sections = (
            (title, [name for name in names if planned_field(name) in shown])
            for title, names in SECTIONS
        )
        return [(title, {"fields": names}) for title, names in sections if names]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("estimate/", view(self.estimate_view), name="tournaments_estimate"),
            path("<slug:pk>/import/", view(self.import_view), name="tournaments_import"),
            path("<slug:pk>/standings.csv", view(self.export_view), name="tournaments_export"),
            *super().get_urls(),
        ]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:  # The event has moved on since its form was checked.
            self.message_user(request, refusal.message, messages.ERROR)
            return redirect(request.path)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if event := kwargs.get("obj"):
            context |= self._overview(request, self.get_queryset(request).get(pk=event.pk))
        context["show_save_and_add_another"] = False
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        if change:
            plans.change_plan(obj.pk, signed_in(request), form.plan)
        else:
            plans.create_tournament(signed_in(request), id=obj.pk, **form.plan)

    def response_post_save_add(self, request: HttpRequest, obj: Tournament) -> Any:
        return redirect(self.address_after_act(obj))

    def estimate_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_module_permission(request):
            raise PermissionDenied
        figures = Figures(request.GET)
        text = estimate_in_words(figures.instance) if figures.is_valid() else "–"
        return JsonResponse({"text": text})

    def import_view(self, request: HttpRequest, pk: str) -> HttpResponse:
        return import_page(self, request, self.row_to_act_on(request, pk))

    def export_view(self, request: HttpRequest, pk: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (event := self.get_object(request, pk)) is None:
            raise Http404
        name = f"{slugify(event.name) or event.pk}-standings.csv"
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        return HttpResponse(
            standings_csv(Record(event)), "text/csv; charset=utf-8", headers=headers
        )

    @admin.display(description=_("Game"), ordering="game_name")
    def game(self, event: Tournament) -> str:
        return event.form.title

    @admin.display(description=_("Status"), ordering="status")
    def progress(self, event: Tournament) -> str:
        return progress_in_words(event)

    @admin.display(description=_("Starts"), ordering="starts_at")
    def start(self, event: Tournament) -> str:
        return format_date(event.starts_at.astimezone(ZoneInfo(event.time_zone)), "D j M Y, H:i T")

    @admin.display(description=_("Entrants"))
    def entrants(self, event: Any) -> str:
        return f"{event.entrants} / {event.capacity}"

    @admin.display(description=_("How long it could take"))
    def estimate(self, event: Tournament) -> str:
        event.game_name = event.game_name or settings.GRIDLOCK_DEFAULT_GAME
        try:
            event.clean_fields(exclude=[f.name for f in self.opts.fields if f.name not in FIGURES])
        except ValidationError:
            return "–"
        return estimate_in_words(event)

    def _overview(self, request: HttpRequest, event: Any) -> dict[str, Any]:
        staff = signed_in(request)
        pot = pots.balance_of(event.topic)
        fees = event.entries.exclude(fee_key="").count() * event.fee
        return {
            "event": event,
            "progress": progress_in_words(event),
            "start": self.start(event),
            "plan": plan_in_words(event),
            "offered_acts": self.offered_acts(event, staff),
            "may_import": may_run(staff, event) and (event.is_coming or event.takes_entries),
            "pot": pot,
            "unapproved": event.prize_total > max(fees, event.approved_prizes),
            "awards": [
                (prize, holds.get(prize.held_by))
                for prize in event.awards.select_related("entry__player")
            ],
            "log": event.acts.select_related("actor")[:ACTS_SHOWN],
        }
