from typing import Any

from django.db import migrations, models


def keep_prices_told(apps: Any, _editor: Any) -> None:
    notices = apps.get_model("wallet", "PriceNotice").objects
    told = notices.filter(subscription=models.OuterRef("pk")).values("cents")
    apps.get_model("wallet", "Subscription").objects.update(
        known_list_cents=models.Subquery(told.filter(is_own_price=False)),
        known_renewal_cents=models.Subquery(told.filter(is_own_price=True)),
    )


def look_at_every_pass_once(apps: Any, _editor: Any) -> None:
    change = apps.get_model("wallet", "PassChange")
    running = apps.get_model("wallet", "Subscription").objects.exclude(status="ended")
    holders = running.values_list("wallet", flat=True).distinct()
    change.objects.bulk_create((change(wallet_id=each) for each in holders), batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("wallet", "0010_past_test_purchases")]

    operations = [
        migrations.AddField(
            model_name="subscription",
            name="known_list_cents",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="subscription",
            name="known_renewal_cents",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.RunPython(keep_prices_told, migrations.RunPython.noop),
        migrations.DeleteModel(name="PriceNotice"),
        migrations.AddIndex(
            model_name="subscription",
            index=models.Index(
                condition=models.Q(
                    must_cancel=False,
                    order__isnull=False,
                    renews=True,
                    status__in=["active", "past_due"],
                ),
                fields=["product", "known_list_cents"],
                name="passes_by_known_price",
            ),
        ),
        migrations.CreateModel(
            name="PassChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "wallet",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="+", to="wallet.wallet"
                    ),
                ),
            ],
            options={"default_permissions": []},
        ),
        migrations.RunPython(look_at_every_pass_once, migrations.RunPython.noop),
    ]
