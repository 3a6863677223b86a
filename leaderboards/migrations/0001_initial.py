import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("attempts", "0001_initial"),
        ("dailies", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="AnnouncedBadge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=80)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announced_badges",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "key"), name="announced_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="BestRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "listed",
                    models.BooleanField(help_text="False for guests and for unranked attempts."),
                ),
                (
                    "merit",
                    models.BigIntegerField(help_text="Lower is better. Equal merits share a rank."),
                ),
                ("points", models.PositiveBigIntegerField()),
                ("finished_at", models.DateTimeField()),
                ("track", models.CharField(max_length=65)),
                (
                    "attempt",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="attempts.attempt",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["track", "merit", "finished_at"],
                        name="runs_in_rank_order",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("track", "player"), name="one_best_run_each")
                ],
            },
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "listed",
                    models.BooleanField(help_text="False for guests and for unranked attempts."),
                ),
                (
                    "merit",
                    models.BigIntegerField(help_text="Lower is better. Equal merits share a rank."),
                ),
                ("points", models.PositiveBigIntegerField()),
                ("finished_at", models.DateTimeField()),
                (
                    "attempt",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="attempts.attempt",
                    ),
                ),
                ("elapsed_ms", models.PositiveBigIntegerField()),
                ("pauses", models.PositiveIntegerField()),
                (
                    "daily",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="scores",
                        to="dailies.daily",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["daily", "merit", "finished_at", "attempt", "pauses"],
                        name="scores_in_rank_order",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("daily", "player"), name="one_score_each")
                ],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "listed",
                    models.BooleanField(help_text="False for guests and for unranked attempts."),
                ),
                (
                    "merit",
                    models.BigIntegerField(help_text="Lower is better. Equal merits share a rank."),
                ),
                ("points", models.PositiveBigIntegerField()),
                ("finished_at", models.DateTimeField()),
                ("track", models.CharField(max_length=65)),
                (
                    "period",
                    models.CharField(help_text="An ISO week, all-time or streaks.", max_length=8),
                ),
                (
                    "days",
                    models.PositiveIntegerField(
                        help_text="Days won or, for streaks, the longest run."
                    ),
                ),
                ("elapsed_ms", models.PositiveBigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["track", "period", "merit", "finished_at", "id"],
                        name="standings_in_rank_order",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "track", "period"), name="one_standing_each"
                    )
                ],
            },
        ),
    ]
