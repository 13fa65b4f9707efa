from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.search import ids_matching
from common.staff.admin_tools import LargeTableAdmin, ReadOnly
from wallet.models import Wallet


class MoneyList(ReadOnly, LargeTableAdmin):
    """Finds rows by exactly one of `search_fields`, or else by their player."""

    wallet_field = "wallet"
    search_help_text = _("Our id or the provider's; or a player's id, e-mail address or name.")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        # Apart, each search has an index. Joined by OR, they would read the whole table.
        for field in self.search_fields:
            if (named := queryset.filter(**{field: term})).exists():
                return named, False
        ids = ids_matching(request, term)
        # What a merged account bought stays under its own wallet.
        ids += Wallet.objects.filter(merged_into__in=ids).values_list("pk", flat=True)
        return queryset.filter(**{f"{self.wallet_field}__in": ids}), False
