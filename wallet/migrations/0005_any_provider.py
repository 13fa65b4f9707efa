from typing import Any

import django.core.validators
from django.db import migrations, models

import wallet.registry


def keep_recorded_prices(apps: Any, _editor: Any) -> None:
    apps.get_model("wallet", "Purchase").objects.update(paid_amount=models.F("cents"))


class Migration(migrations.Migration):
    dependencies = [
        ("wallet", "0004_indexes_for_growth"),
    ]

    operations = [
        migrations.CreateModel(
            name="Outage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("began_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(db_index=True)),
                ("ads_are_settled", models.BooleanField(default=False)),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.AddField(
            model_name="handover",
            name="is_sandbox",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="handover",
            name="store",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="order",
            name="provider",
            field=models.CharField(
                choices=wallet.registry.provider_choices,
                default="stripe",
                max_length=16,
                verbose_name="provider",
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="purchase",
            name="currency",
            field=models.CharField(default="usd", max_length=3, verbose_name="currency"),
        ),
        migrations.AddField(
            model_name="purchase",
            name="paid_amount",
            field=models.PositiveBigIntegerField(
                help_text="In the currency's minor unit. Empty if the provider didn't say.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="fact",
            name="kind",
            field=models.CharField(
                choices=[
                    ("total_refunded", "Total Refunded"),
                    ("refund", "Refund"),
                    ("refund_failed", "Refund Failed"),
                    ("disputed", "Disputed"),
                    ("dispute_lost", "Dispute Lost"),
                    ("dispute_won", "Dispute Won"),
                    ("revoked", "Revoked"),
                    ("reinstated", "Reinstated"),
                    ("cancelled", "Cancelled"),
                    ("uncancelled", "Uncancelled"),
                    ("extended", "Extended"),
                    ("billing_issue", "Billing Issue"),
                    ("expired", "Expired"),
                    ("suspended", "Suspended"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="order",
            name="customer",
            field=models.CharField(
                blank=True, db_index=True, max_length=255, verbose_name="customer"
            ),
        ),
        migrations.AlterField(
            model_name="payment",
            name="reference",
            field=models.CharField(
                help_text="The provider's name for it, which no other provider may use.",
                max_length=300,
                unique=True,
            ),
        ),
        migrations.AlterField(
            model_name="product",
            name="cents",
            field=models.PositiveIntegerField(
                help_text="What the site charges. An app store has its own price.",
                validators=[
                    django.core.validators.MinValueValidator(50),
                    django.core.validators.MaxValueValidator(1000000),
                ],
                verbose_name="price in US cents",
            ),
        ),
        migrations.AlterField(
            model_name="providerevent",
            name="provider",
            field=models.CharField(
                choices=wallet.registry.provider_choices, max_length=16, verbose_name="provider"
            ),
        ),
        migrations.AlterField(
            model_name="purchase",
            name="provider",
            field=models.CharField(
                choices=wallet.registry.provider_choices, max_length=16, verbose_name="provider"
            ),
        ),
        migrations.AlterField(
            model_name="refundrequest",
            name="attempt",
            field=models.PositiveSmallIntegerField(default=1, help_text="Rises with each refusal."),
        ),
        migrations.AlterField(
            model_name="refundrequest",
            name="fault",
            field=models.TextField(blank=True, verbose_name="what the seller said"),
        ),
        migrations.AlterField(
            model_name="subscription",
            name="checked_at",
            field=models.DateTimeField(help_text="When the seller was last asked.", null=True),
        ),
        migrations.AlterField(
            model_name="subscription",
            name="must_cancel",
            field=models.BooleanField(default=False, help_text="The seller is yet to be told."),
        ),
        migrations.AlterField(
            model_name="subscription",
            name="provider",
            field=models.CharField(choices=wallet.registry.provider_choices, max_length=16),
        ),
        migrations.CreateModel(
            name="ProviderFault",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "provider",
                    models.CharField(choices=wallet.registry.provider_choices, max_length=16),
                ),
                ("action", models.CharField(max_length=64)),
                ("reason", models.TextField()),
                ("at", models.DateTimeField()),
            ],
            options={
                "default_permissions": [],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("provider", "action"), name="one_fault_per_action"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Reconciled",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "provider",
                    models.CharField(choices=wallet.registry.provider_choices, max_length=16),
                ),
                ("subject", models.CharField(max_length=64)),
                ("at", models.DateTimeField()),
            ],
            options={
                "default_permissions": [],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("provider", "subject"), name="one_time_per_subject"
                    )
                ],
            },
        ),
        migrations.AlterField(
            model_name="handover",
            name="target",
            field=models.ForeignKey(
                null=True,
                on_delete=models.PROTECT,
                related_name="+",
                to="wallet.wallet",
            ),
        ),
        migrations.AddIndex(
            model_name="adslot",
            index=models.Index(fields=["reserved_at"], name="ad_slots_by_time"),
        ),
        migrations.RunPython(keep_recorded_prices, migrations.RunPython.noop),
    ]
