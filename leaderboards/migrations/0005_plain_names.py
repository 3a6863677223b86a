from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
        ("leaderboards", "0004_time_away"),
    ]

    operations = [
        migrations.RemoveIndex("score", "scores_in_rank_order"),
        migrations.RemoveIndex("score", "scores_by_merit"),
        migrations.RemoveIndex("bestrun", "runs_in_rank_order"),
        migrations.RemoveIndex("standing", "standings_in_rank_order"),
        migrations.RemoveIndex("standing", "standings_by_merit"),
        migrations.RenameModel("Standing", "PeriodTotal"),
        migrations.RenameField("score", "merit", "sort_key"),
        migrations.RenameField("bestrun", "merit", "sort_key"),
        migrations.RenameField("periodtotal", "merit", "sort_key"),
        migrations.RenameField("recount", "last_logbook", "last_record"),
        migrations.AlterField(
            model_name="bestrun",
            name="sort_key",
            field=models.BigIntegerField(help_text="Lower is better. Equal keys share a rank."),
        ),
        migrations.AlterField(
            model_name="periodtotal",
            name="sort_key",
            field=models.BigIntegerField(help_text="Lower is better. Equal keys share a rank."),
        ),
        migrations.AlterField(
            model_name="score",
            name="sort_key",
            field=models.BigIntegerField(help_text="Lower is better. Equal keys share a rank."),
        ),
        migrations.AddIndex(
            model_name="bestrun",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["track", "sort_key", "finished_at"],
                name="runs_in_rank_order",
            ),
        ),
        migrations.AddIndex(
            model_name="periodtotal",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["track", "period", "sort_key", "finished_at", "id"],
                name="standings_in_rank_order",
            ),
        ),
        migrations.AddIndex(
            model_name="periodtotal",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["track", "period", "sort_key", "listed"],
                name="totals_by_sort_key",
            ),
        ),
        migrations.AddIndex(
            model_name="score",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["daily", "sort_key", "finished_at", "attempt", "pauses"],
                name="scores_in_rank_order",
            ),
        ),
        migrations.AddIndex(
            model_name="score",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["daily", "sort_key", "listed"],
                name="scores_by_sort_key",
            ),
        ),
    ]
