from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def wake_cancelled_events(apps: Apps, schema_editor: object) -> None:
    """A worker then returns the fees that they kept from no-shows."""
    owed = apps.get_model("tournaments", "Entry").objects.filter(status="no_show")
    apps.get_model("tournaments", "Tournament").objects.filter(
        status="cancelled", pk__in=owed.exclude(fee_key="").values("tournament")
    ).update(due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_indexes_for_growth")]

    operations = [migrations.RunPython(wake_cancelled_events, migrations.RunPython.noop)]
