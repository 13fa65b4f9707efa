from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_return_no_shows_fees"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="why_out",
            field=models.TextField(blank=True, help_text="The organiser's reason, for the player."),
        ),
    ]
