import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("attempts", "0002_returning_players"),
        ("dailies", "0001_initial"),
        ("leaderboards", "0001_initial"),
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
            ],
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
            ],
        ),
        migrations.RemoveIndex(
            model_name="score",
            name="scores_in_rank_order",
        ),
        migrations.AddIndex(
            model_name="score",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["daily", "merit", "finished_at", "attempt", "pauses"],
                name="scores_in_rank_order",
            ),
        ),
        migrations.AddField(
            model_name="announcedbadge",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="announced_badges",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="standing",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="announcedbadge",
            constraint=models.UniqueConstraint(fields=("player", "key"), name="announced_once"),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["track", "period", "merit", "finished_at", "id"],
                name="standings_in_rank_order",
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("player", "track", "period"), name="one_standing_each"
            ),
        ),
    ]
