from django.db import migrations

# Django indexes its log neither for a row's history nor for a reader's latest actions.
INDEXES = {"admin_log_by_row": "object_id", "admin_log_by_staff": "user_id, action_time"}


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_indexes_for_growth"),
        ("admin", "0003_logentry_add_action_flag_choices"),
    ]

    operations = [
        migrations.RunSQL(
            f"CREATE INDEX {name} ON django_admin_log ({columns})", f"DROP INDEX IF EXISTS {name}"
        )
        for name, columns in INDEXES.items()
    ]
