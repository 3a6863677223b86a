from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0003_plain_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="Reservation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("level", models.CharField(max_length=32)),
                (
                    "use",
                    models.CharField(
                        choices=[("daily", "Daily"), ("free", "Free"), ("race", "Race")],
                        max_length=8,
                    ),
                ),
                ("holder", models.CharField(max_length=64)),
                (
                    "is_waiting",
                    models.BooleanField(
                        help_text="In the queue, by id. If not, it is wanted soon."
                    ),
                ),
                ("expires_at", models.DateTimeField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game", "level", "use", "holder"), name="one_reservation_each"
                    )
                ],
            },
        ),
    ]
