from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def keep_version_1(apps: StateApps, _schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Events that have begun did so when every game had only its first version."""
    begun = apps.get_model("tournaments", "Tournament").objects.filter(swiss_rounds__gt=0)
    begun.update(rules_version=1)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_why_out"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="rules_version",
            field=models.PositiveSmallIntegerField(help_text="Fixed at the start.", null=True),
        ),
        migrations.RunPython(keep_version_1, migrations.RunPython.noop),
    ]
