import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("puzzles", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Daily",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                (
                    "track",
                    models.CharField(
                        help_text="A game's slug and its track's: game/track.", max_length=65
                    ),
                ),
                (
                    "replacements",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="How many puzzles were passed over for this day."
                    ),
                ),
                (
                    "puzzle",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="daily",
                        to="puzzles.puzzle",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "dailies",
                "constraints": [
                    models.UniqueConstraint(fields=("date", "track"), name="one_daily_a_day")
                ],
            },
        ),
    ]
