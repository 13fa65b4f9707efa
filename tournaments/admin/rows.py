"""An event's entrants and matches. Nothing here is edited: it changes only by an act."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.credentials.identity import signed_in
from accounts.names import name_key
from accounts.search import ids_named_like
from common.staff.admin_tools import ReadOnly, ReasonForm
from tournaments.admin.acts import Act, ActingAdmin
from tournaments.admin.event_acts import OptionalReasonForm
from tournaments.entering import check_in
from tournaments.models import Entry, Pairing, Tournament
from tournaments.planning.rights import events_of
from tournaments.running import controls, corrections

DISQUALIFIED = Entry.Status.DISQUALIFIED


class RowsAdmin(ReadOnly, ActingAdmin):
    event_field: str
    list_display_links = None
    search_fields = ["id"]
    search_help_text = _("The start of a player's name.")

    class Media:
        css = {"all": ["tournaments/admin.css"]}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title})

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("tournaments.view_tournament")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request)
        if signed_in(request).is_superuser:
            return rows
        return rows.filter(**{f"{self.event_field}__in": events_of(signed_in(request))})

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (key := name_key(search_term.strip())):
            return queryset, False
        if event_id := request.GET.get(self.event_field):
            named = Entry.objects.filter(tournament=event_id, player__name_key__startswith=key)
        else:
            named = Entry.objects.filter(player__in=ids_named_like(request, search_term))
        return self.rows_of(queryset, named), False

    def rows_of(self, rows: QuerySet[Any], entries: QuerySet[Entry]) -> QuerySet[Any]:
        return rows.filter(pk__in=entries)

    def list_of(self, tournament_id: str) -> str:
        rows = reverse(f"admin:tournaments_{self.opts.model_name}_changelist")
        return f"{rows}?{self.event_field}={tournament_id}"

    def get_list_display(self, request: HttpRequest) -> Any:
        @admin.display(description=_("Acts"))
        def links(row: Any) -> str:
            acts = self.offered_acts(row, signed_in(request))
            return format_html_join(" · ", '<a href="{}">{}</a>', acts)

        # What is offered depends on who is looking. It comes third, to be in sight on a phone.
        columns = list(super().get_list_display(request))
        return [*columns[:2], links, *columns[2:]]


@admin.register(Entry)
class EntryAdmin(RowsAdmin):
    event_field = "tournament"
    linked_by = [event_field]
    list_display = ["player", "standing", "seed", "place", "tournament"]
    fields = ["name", "standing", "checked_in_at", "seed", "place", "lot", "created_at"]
    list_filter = ["status"]
    list_select_related = ["player", "tournament"]
    ordering = ["-id"]
    acts = {
        "withdraw": Act(
            title=_("Withdraw"),
            note=_(
                "%(row)s loses any match in play and gets no place or prize. Before the start, "
                "the fee goes back. Only an import lets them in again. They see the reason."
            ),
            check=lambda entry, staff: controls.check_can_withdraw(entry.tournament, entry),
            do=lambda entry, staff, given: controls.withdraw(entry, staff, given["reason"]),
        ),
        "check_in": Act(
            title=_("Check in"),
            note=_("%(row)s counts as present, and will be paired."),
            check=lambda entry, staff: check_in.check_is_open(entry.tournament),
            is_needed=lambda entry: entry.is_in_or_waiting and not entry.checked_in_at,
            form=OptionalReasonForm,
            do=lambda entry, staff, given: check_in.check_in_for(entry, staff),
        ),
        "disqualify": Act(
            title=_("Disqualify"),
            note=_(
                "%(row)s loses any match in play, and gets no place, no prize and no fee back. "
                "Results so far stand. They see the reason."
            ),
            check=lambda entry, staff: controls.check_can_disqualify(entry.tournament, entry),
            is_needed=lambda entry: entry.status != DISQUALIFIED,
            do=lambda entry, staff, given: controls.disqualify(entry, staff, given["reason"]),
        ),
        "reinstate": Act(
            title=_("Reinstate"),
            note=_("%(row)s is no longer disqualified. Places and prizes follow."),
            check=lambda entry, staff: controls.check_can_reinstate(entry.tournament, entry, staff),
            is_needed=lambda entry: entry.status == DISQUALIFIED,
            do=lambda entry, staff, given: controls.reinstate(entry, staff, given["reason"]),
        ),
    }

    @admin.display(description=_("Status"), ordering="status")
    def standing(self, entry: Entry) -> str:
        return entry.standing

    def event_of(self, row: Entry) -> Tournament:
        return row.tournament

    def address_after_act(self, row: Entry) -> str:
        return self.list_of(row.tournament_id)

    @admin.display(description=_("Player"))
    def name(self, entry: Entry) -> str:
        return entry.player.name


class CorrectionForm(ReasonForm):
    field_order = ["result", "reason"]
    result = forms.ChoiceField(
        label=_("Result"),
        choices=[
            (Pairing.Outcome.A_WON, _("1–0: the first player won")),
            (Pairing.Outcome.B_WON, _("0–1: the second player won")),
            (Pairing.Outcome.DRAW, _("½–½: a draw")),
            (Pairing.Outcome.BOTH_LOST, _("0–0: both lose. In a bracket, neither is placed")),
        ],
    )


@admin.register(Pairing)
class PairingAdmin(RowsAdmin):
    event_field = "round__tournament"
    linked_by = [event_field]
    list_display = ["match", "result", "round", "board", "remark", "event"]
    fields = ["match", "event", "board", "result", "played", "corrected"]
    list_select_related = ["round__tournament"]
    ordering = ["-round_id", "board"]
    acts = {
        "correct": Act(
            title=_("Correct the result"),
            note=_(
                "%(row)s. Standings, seeds, ratings and prizes follow the new result. "
                "Rounds that are already paired stand."
            ),
            check=lambda pairing, staff: corrections.check_can_be_corrected(
                pairing.round.tournament, pairing
            ),
            form=CorrectionForm,
            initial=lambda pairing: {"result": pairing.result},
            do=lambda pairing, staff, given: corrections.correct_result(
                pairing, given["result"], staff, given["reason"]
            ),
        )
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        # Past eight joins, PostgreSQL takes them in the order written, and reads every row.
        entries = Entry.objects.select_related("player")
        sides = (Prefetch(side, entries) for side in "ab")
        return super().get_queryset(request).prefetch_related(*sides, "series")

    def rows_of(self, rows: QuerySet[Any], entries: QuerySet[Entry]) -> QuerySet[Any]:
        first, second = (Pairing.objects.filter(**{f"{side}__in": entries}) for side in "ab")
        return rows.filter(pk__in=first.values("pk").union(second.values("pk"), all=True))

    def event_of(self, row: Pairing) -> Tournament:
        return row.round.tournament

    def address_after_act(self, row: Pairing) -> str:
        return self.list_of(row.round.tournament_id)

    @admin.display(description=_("Match"))
    def match(self, pairing: Pairing) -> str:
        return str(pairing)

    @admin.display(description=_("Remark"))
    def remark(self, pairing: Pairing) -> str:
        if pairing.corrected:
            return str(_("Corrected"))
        return str(_("Forfeit")) if pairing.result and pairing.b_id and not pairing.played else ""

    @admin.display(description=_("Tournament"))
    def event(self, pairing: Pairing) -> str:
        event = pairing.round.tournament
        address = reverse("admin:tournaments_tournament_change", args=[event.pk])
        return format_html('<a href="{}">{}</a>', address, event)
