from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from wallet.admin.searching import MoneyList
from wallet.models import Order, Product, Purchase
from wallet.store.buying.storefronts import store_name
from wallet.store.money import dollars, paid_for, share_paid
from wallet.store.refund_requests import usage_of


@admin.display(description=_("Price"))
def price(row: Product | Order) -> str:
    return dollars(row.cents)


@admin.register(Product)
class ProductAdmin(admin.ModelAdmin[Product]):
    list_display = ["name", "code", "kind", "credits", price, "is_on_sale"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # Apps and past orders know a product by these.
        return ["code", "kind"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Order)
class OrderAdmin(MoneyList):
    list_display = ["id", "created_at", "wallet", "name", price, "status"]
    list_select_related = ["wallet__player", "product"]
    list_filter = ["status"]
    ordering = ["-created_at"]
    search_fields = ["id", "session", "customer"]
    exclude = ["url", "must_close"]


@admin.register(Purchase)
class PurchaseAdmin(MoneyList):
    list_display = ["id", "bought_at", "wallet", "name", "price", "where", "status"]
    list_select_related = ["wallet__player", "product"]
    list_filter = ["status", "provider", "is_sandbox"]
    ordering = ["-bought_at"]
    search_fields = ["id", "payment__reference", "payment__intent"]
    view_on_site = False
    fields = [
        "wallet",
        "name",
        "product",
        "quantity",
        "bought_at",
        "paid_until",
        "where",
        "payment",
        "price",
        "status",
        "refunded",
        "disputed",
        "credits",
        "lot",
        "is_sandbox",
    ]

    @admin.display(description=_("Price"))
    def price(self, purchase: Purchase) -> str:
        return paid_for(purchase)

    @admin.display(description=_("Store"))
    def where(self, purchase: Purchase) -> str:
        return store_name(purchase.store)

    @admin.display(description=_("Refunded"))
    def refunded(self, purchase: Purchase) -> str:
        return share_paid(purchase, purchase.refunded_cents) if purchase.refunded_cents else "-"

    @admin.display(description=_("Disputed"))
    def disputed(self, purchase: Purchase) -> str:
        return share_paid(purchase, purchase.disputed_cents) if purchase.disputed_cents else "-"

    @admin.display(description=_("Credits"))
    def credits(self, purchase: Purchase) -> str:
        usage = usage_of(purchase)
        figures = {**vars(usage), "spent": usage.spent}
        return (
            _("%(left)d left, %(spent)d spent, %(expired)d expired, %(taken_back)d taken back")
            % figures
        )
