import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0010_web_processes"),
        ("tournaments", "0006_rules_version"),
    ]

    operations = [
        migrations.RenameField("tournament", "swiss_rounds", "table_rounds"),
        migrations.RemoveConstraint(
            model_name="pairing",
            name="first_player_once_a_round",
        ),
        migrations.RemoveConstraint(
            model_name="pairing",
            name="second_player_once_a_round",
        ),
        migrations.AddField(
            model_name="entry",
            name="paused",
            field=models.BooleanField(default=False, help_text="It is in, but not to be paired."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="ends_at",
            field=models.DateTimeField(help_text="Its start and its minutes, if any.", null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="format",
            field=models.CharField(default="swiss", max_length=16, verbose_name="format"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="minutes",
            field=models.PositiveIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1440),
                ],
                verbose_name="minutes",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="paused_from",
            field=models.CharField(
                blank=True,
                choices=[
                    ("scheduled", "scheduled"),
                    ("open", "open"),
                    ("swiss", "Swiss rounds"),
                    ("playoff", "playoff"),
                    ("running", "under way"),
                    ("finished", "finished"),
                    ("paused", "paused"),
                    ("cancelled", "cancelled"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="rounds_wanted",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(30),
                ],
                verbose_name="rounds",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="status",
            field=models.CharField(
                choices=[
                    ("scheduled", "scheduled"),
                    ("open", "open"),
                    ("swiss", "Swiss rounds"),
                    ("playoff", "playoff"),
                    ("running", "under way"),
                    ("finished", "finished"),
                    ("paused", "paused"),
                    ("cancelled", "cancelled"),
                ],
                default="scheduled",
                max_length=16,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="table_rounds",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="The rounds before any bracket. Fixed at the start."
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(
                condition=models.Q(("result", "")),
                fields=("round", "a"),
                name="first_player_once_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(
                condition=models.Q(("result", "")),
                fields=("round", "b"),
                name="second_player_once_at_a_time",
            ),
        ),
    ]
