from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.search import ids_matching
from common.staff.admin_tools import LargeTableAdmin, ReadOnly
from wallet.models import Entry, Lot, Transfer


class EntryInline(ReadOnly, admin.TabularInline[Entry, Transfer]):
    model = Entry
    fields = ["transfer", "account", "lot", "amount"]
    ordering = ["id"]

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return True  # Whoever may see the transfer or the lot.

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).select_related("transfer", "lot")


@admin.register(Transfer)
class TransferAdmin(ReadOnly, LargeTableAdmin):
    list_display = ["id", "created_at", "wallet", "kind", "amount", "label", "reference"]
    list_select_related = ["wallet__player"]
    list_filter = ["kind"]
    linked_by = ["wallet"]
    ordering = ["-id"]
    sortable_by = ["id"]
    search_fields = ["key"]
    search_help_text = _("A player's id, e-mail address or name; a reference; or a key.")
    exclude = ["fingerprint"]
    inlines = [EntryInline]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Transfer], search_term: str
    ) -> tuple[QuerySet[Transfer], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        # Apart, each search has an index. Joined by OR, they would read the whole table.
        named = queryset.filter(Q(reference=term) | Q(key=term))
        if named.exists():
            return named, False
        return queryset.filter(wallet__in=ids_matching(request, term)), False


@admin.register(Lot)
class LotAdmin(ReadOnly, LargeTableAdmin):
    list_display = ["id", "wallet", "bucket", "granted", "remaining", "expires_at", "source"]
    list_select_related = ["wallet__player", "source"]
    list_filter = ["bucket"]
    linked_by = ["wallet"]
    ordering = ["-id"]
    sortable_by = ["id"]
    search_fields = ["wallet__player__username"]
    search_help_text = _("A player's id, e-mail address, or the start of their name.")
    inlines = [EntryInline]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Lot], search_term: str
    ) -> tuple[QuerySet[Lot], bool]:
        if search_term:
            queryset = queryset.filter(wallet__in=ids_matching(request, search_term))
        return queryset, False
