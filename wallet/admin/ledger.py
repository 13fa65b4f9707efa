from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.search import SearchedByPlayer
from common.staff.admin_tools import ReadOnly
from wallet.admin.searching import MoneyList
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
class TransferAdmin(MoneyList):
    list_display = ["id", "created_at", "wallet", "kind", "amount", "label", "reference"]
    list_select_related = ["wallet__player"]
    list_filter = ["kind"]
    linked_by = ["wallet"]
    ordering = ["-id"]
    sortable_by = ["id"]
    search_fields = ["reference", "key"]
    search_help_text = _("A player's id, e-mail address or name; a reference; or a key.")
    exclude = ["fingerprint"]
    inlines = [EntryInline]


@admin.register(Lot)
class LotAdmin(ReadOnly, SearchedByPlayer):
    list_display = ["id", "wallet", "bucket", "granted", "remaining", "expires_at", "source"]
    list_select_related = ["wallet__player", "source"]
    list_filter = ["bucket"]
    linked_by = ["wallet"]
    ordering = ["-id"]
    sortable_by = ["id"]
    searched_players = ("wallet",)
    search_help_text = _("A player's id, e-mail address, or the start of their name.")
    inlines = [EntryInline]
