from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Coalesce


def name_past_sales(apps: Any, _editor: Any) -> None:
    """A product may have been renamed since. The ledger's label still has the name it had then."""
    order, purchase, product = (
        apps.get_model("wallet", name) for name in ("Order", "Purchase", "Product")
    )
    rows = purchase.objects.values_list("pk", "lot__source__label", "quantity", "product__name")
    for pk, label, quantity, name_now in rows.iterator():
        name = label.partition(": ")[2]
        if quantity != 1:
            name = name.removesuffix(f" × {quantity}")
        purchase.objects.filter(pk=pk).update(name=name[:80] or name_now)
    # An order's first purchase has the order's id.
    sold_as = purchase.objects.filter(pk=OuterRef("pk")).values("name")
    listed_as = product.objects.filter(pk=OuterRef("product")).values("name")
    order.objects.update(name=Coalesce(Subquery(sold_as), Subquery(listed_as)))


def update_errands(apps: Any, _editor: Any) -> None:
    # A mark on a pass that has ended would now be taken for news to mail.
    passes = apps.get_model("wallet", "Subscription").objects
    passes.filter(status="ended", must_cancel=True).update(must_cancel=False)
    wallets = apps.get_model("wallet", "Wallet").objects
    wallets.filter(~Q(closed_at=None), merged_into=None).update(must_erase=True)


class Migration(migrations.Migration):
    dependencies = [("wallet", "0006_support")]

    operations = [
        migrations.RunPython(name_past_sales, migrations.RunPython.noop),
        migrations.RunPython(update_errands, migrations.RunPython.noop),
    ]
