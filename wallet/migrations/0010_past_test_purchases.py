from typing import Any

from django.db import migrations
from django.db.models import Q


def mark_test_purchases(apps: Any, _editor: Any) -> None:
    """What was paid with Stripe's test key would otherwise count as revenue."""
    tests = apps.get_model("wallet", "Order").objects.filter(session__startswith="cs_test_")
    # An order's first purchase has the order's id, and a renewal has the order's pass.
    ordered = Q(pk__in=tests.values("pk")) | Q(subscription__order__in=tests)
    apps.get_model("wallet", "Purchase").objects.filter(ordered).update(is_sandbox=True)


class Migration(migrations.Migration):
    dependencies = [("wallet", "0009_why_ads_are_released")]

    operations = [migrations.RunPython(mark_test_purchases, migrations.RunPython.noop)]
