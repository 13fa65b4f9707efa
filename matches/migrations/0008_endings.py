import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0007_count_past_games"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="endings",
            field=models.JSONField(
                default=list, help_text="Its logged endings, as all may see them."
            ),
        ),
        migrations.AddField(
            model_name="place",
            name="by_link",
            field=models.BooleanField(
                default=False, help_text="Its player came by the link, and was not named."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="is_out",
            field=models.BooleanField(default=False, help_text="It has resigned or forfeited."),
        ),
        migrations.AddField(
            model_name="series",
            name="called_off",
            field=models.BooleanField(
                default=False, help_text="It was ended with no result, whatever the score."
            ),
        ),
        migrations.CreateModel(
            name="Ending",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "action_count",
                    models.PositiveIntegerField(
                        help_text="So far, with a leaving seat's own resignation.",
                        verbose_name="actions",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("resign", "A seat left"),
                            ("abort", "Aborted"),
                            ("stop", "Ended by the scores"),
                            ("forfeit", "The series was forfeited after this game"),
                            ("call_off", "The series was called off after this game"),
                        ],
                        max_length=8,
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("resigned", "resigned"),
                            ("out_of_time", "ran out of time"),
                            ("no_show", "never moved"),
                            ("abandoned", "left for a week"),
                            ("withdrawn", "withdrawn"),
                            ("disqualified", "disqualified"),
                            ("suspended", "suspended"),
                            ("deleted", "account deleted"),
                            ("aborted", "aborted"),
                            ("missed_first_turn", "missed the first turn"),
                            ("stopped", "stopped"),
                            ("cancelled", "tournament cancelled"),
                            ("deserted", "only bots were left"),
                            ("unrecorded", "not recorded"),
                        ],
                        max_length=24,
                    ),
                ),
                (
                    "by",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("player", "the player"),
                            ("clock", "the clock"),
                            ("organiser", "the organiser"),
                            ("staff", "staff"),
                        ],
                        max_length=16,
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="logged_endings",
                        to="matches.game",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": [],
            },
        ),
    ]
