from typing import Any

from django.db import connections

from wallet.models import Product

DEFAULT_PRODUCTS = [
    ("credits_100", "100 credits", Product.Kind.PACK, 100, 99),
    ("credits_550", "550 credits", Product.Kind.PACK, 550, 499),
    ("credits_1200", "1,200 credits", Product.Kind.PACK, 1200, 999),
    ("pass_monthly", "Monthly pass", Product.Kind.PASS, 600, 499),
]


def stock_the_store(using: str, **_signal: Any) -> None:
    """Runs after migrating. Once there is a product, the catalogue is the staff's."""
    if Product._meta.db_table not in connections[using].introspection.table_names():
        return
    if not Product.objects.using(using).exists():
        Product.objects.using(using).bulk_create(
            Product(code=code, name=name, kind=kind, credits=amount, cents=cents)
            for code, name, kind, amount, cents in DEFAULT_PRODUCTS
        )


def product_sold_as(store_id: str) -> Product | None:
    return next(
        (each for each in Product.objects.all() if store_id in each.store_ids.values()), None
    )
