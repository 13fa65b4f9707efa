"""Marks every payer, ad slot and closed account, so that the worker sums the site's history."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("portal", "0002_daily_sums")]

    operations = [
        migrations.RunSQL(
            [
                "INSERT INTO portal_change (player_id) "
                "SELECT wallet_id FROM wallet_purchase "
                "UNION SELECT id FROM accounts_player WHERE NOT is_active",
                "INSERT INTO portal_change (slot_id) SELECT id FROM wallet_adslot",
            ],
            migrations.RunSQL.noop,
        )
    ]
