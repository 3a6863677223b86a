from django.db import migrations, models

import hub.clock
import hub.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=hub.tokens.new_token, editable=False, max_length=24, unique=True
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
                ("rules_version", models.PositiveSmallIntegerField()),
                ("spec", models.JSONField()),
                ("line", models.JSONField(help_text="Moves that win.")),
                (
                    "facts",
                    models.JSONField(
                        help_text="The proofs, and what else a reviewer wants to know."
                    ),
                ),
                ("fingerprint", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField(default=hub.clock.now)),
                (
                    "in_stock",
                    models.BooleanField(
                        default=False, help_text="In the pool, and seen by nobody yet."
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["in_stock", "game", "level", "use"], name="puzzles_by_shelf"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game", "fingerprint"), name="no_puzzle_repeats"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("use__in", ["daily", "free", "race"])),
                        name="puzzle_use_is_known",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("in_stock", True), ("use", "daily"), _negated=True),
                        name="dailies_are_never_pooled",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Shelf",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("level", models.CharField(max_length=32)),
            ],
            options={
                "verbose_name_plural": "shelves",
                "constraints": [
                    models.UniqueConstraint(fields=("game", "level"), name="one_shelf_a_level")
                ],
            },
        ),
    ]
