from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# For each table: its id, the columns that place a row, and each listing's name and condition.
TABLES = {
    "leaderboards_score": (
        "attempt_id",
        ["daily_id", "pauses"],
        {
            "'day ' || {row}.daily_id": "{row}.listed",
            "'unpaused ' || {row}.daily_id": "{row}.listed AND {row}.pauses = 0",
        },
    ),
    "leaderboards_periodtotal": (
        "id",
        ["track", "period"],
        {"'totals ' || {row}.track || ' ' || {row}.period": "{row}.listed"},
    ),
    "leaderboards_bestrun": ("id", ["track"], {"'runs ' || {row}.track": "{row}.listed"}),
}
EVENTS = {"insert": {"NEW": 1}, "update": {"OLD": -1, "NEW": 1}, "delete": {"OLD": -1}}
INSERT = "INSERT INTO leaderboards_rankchange (listing, sort_key, finished_at, row_id, step)"


def create_triggers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for table, (pk, columns, listings) in TABLES.items():
        placing = ", ".join(
            f"{{row}}.{x}" for x in [pk, "listed", "sort_key", "finished_at", *columns]
        )
        has_moved = f"WHEN (({placing.format(row='OLD')}) <> ({placing.format(row='NEW')}))"
        for event, steps in EVENTS.items():
            body = " ".join(
                f"{INSERT} SELECT {listing}, {row}.sort_key, {row}.finished_at, {row}.{pk}, {step} "
                f"WHERE {condition};".format(row=row)
                for row, step in steps.items()
                for listing, condition in listings.items()
            )
            name, action = f"{table}_{event}", f"BEGIN {body} END"
            if schema_editor.connection.vendor == "postgresql":
                # Restoring a backup drops the tables, but not their functions.
                schema_editor.execute(
                    f"CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql "
                    f"AS $$ BEGIN {body} RETURN NULL; END $$"
                )
                action = f"EXECUTE FUNCTION {name}()"
            schema_editor.execute(
                f"CREATE TRIGGER {name} AFTER {event} ON {table} FOR EACH ROW "
                f"{has_moved if event == 'update' else ''} {action}"
            )


def drop_triggers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    is_postgresql = schema_editor.connection.vendor == "postgresql"
    for name in (f"{table}_{event}" for table in TABLES for event in EVENTS):
        schema_editor.execute(
            f"DROP FUNCTION {name} CASCADE" if is_postgresql else f"DROP TRIGGER {name}"
        )


def ask_for_checkpoints(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A change that moves nothing has the worker give each long leaderboard its checkpoints."""
    for table, (_, _, listings) in TABLES.items():
        for listing, condition in listings.items():
            schema_editor.execute(
                f"{INSERT} SELECT {listing}, 0, MIN(finished_at), 0, 0 FROM {table} r "
                f"WHERE {condition} GROUP BY 1 HAVING COUNT(*) > 250".format(row="r")
            )


class Migration(migrations.Migration):
    dependencies = [
        ("attempts", "0005_time_away"),
        ("leaderboards", "0005_plain_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="RankChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("listing", models.CharField(help_text="The name of a `Listing`.", max_length=90)),
                ("sort_key", models.BigIntegerField()),
                ("finished_at", models.DateTimeField()),
                ("row_id", models.BigIntegerField()),
                ("step", models.SmallIntegerField(help_text="1 if it came, and -1 if it went.")),
            ],
        ),
        migrations.CreateModel(
            name="RankCheckpoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("listing", models.CharField(help_text="The name of a `Listing`.", max_length=90)),
                ("sort_key", models.BigIntegerField()),
                ("finished_at", models.DateTimeField()),
                ("row_id", models.BigIntegerField()),
                (
                    "ahead",
                    models.PositiveBigIntegerField(
                        help_text="The rows before it, when it was made."
                    ),
                ),
            ],
        ),
        migrations.RemoveIndex(
            model_name="bestrun",
            name="runs_in_rank_order",
        ),
        migrations.RemoveIndex(
            model_name="periodtotal",
            name="totals_by_sort_key",
        ),
        migrations.RemoveIndex(
            model_name="score",
            name="scores_by_sort_key",
        ),
        migrations.AddIndex(
            model_name="bestrun",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["track", "sort_key", "finished_at", "id"],
                name="runs_in_rank_order",
            ),
        ),
        migrations.AddIndex(
            model_name="rankchange",
            index=models.Index(fields=["listing", "sort_key"], name="changes_in_order"),
        ),
        migrations.AddIndex(
            model_name="rankcheckpoint",
            index=models.Index(
                fields=["listing", "sort_key", "finished_at", "row_id"], name="checkpoints_in_order"
            ),
        ),
        migrations.RunPython(create_triggers, drop_triggers),
        migrations.RunPython(ask_for_checkpoints, migrations.RunPython.noop),
    ]
