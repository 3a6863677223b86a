import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import hub.clock
import hub.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("puzzles", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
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
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("daily", "Daily"),
                            ("free", "Free"),
                            ("practice", "Practice"),
                            ("race", "Race"),
                        ],
                        max_length=8,
                    ),
                ),
                ("ranked", models.BooleanField(default=True)),
                ("hints_allowed", models.PositiveSmallIntegerField(default=0)),
                ("limit_ms", models.PositiveIntegerField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=hub.clock.now)),
                (
                    "opens_at",
                    models.DateTimeField(
                        blank=True, help_text="The end of a countdown.", null=True
                    ),
                ),
                ("closes_at", models.DateTimeField(blank=True, null=True)),
                (
                    "audience",
                    models.CharField(
                        blank=True, help_text="A topic that hears of moves.", max_length=32
                    ),
                ),
                (
                    "epoch",
                    models.PositiveIntegerField(default=0, help_text="Raised by every new socket."),
                ),
                (
                    "played_epoch",
                    models.PositiveIntegerField(default=0, help_text="The last one that wrote."),
                ),
                ("log_length", models.PositiveIntegerField(default=0)),
                (
                    "last_move",
                    models.PositiveIntegerField(default=0, help_text="As the client numbers them."),
                ),
                (
                    "clock_state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("paused", "Paused"),
                            ("interrupted", "Interrupted"),
                        ],
                        default="waiting",
                        max_length=12,
                    ),
                ),
                ("elapsed_ms", models.PositiveBigIntegerField(default=0)),
                (
                    "heard_at",
                    models.DateTimeField(
                        blank=True, help_text="Time is counted up to here.", null=True
                    ),
                ),
                ("pauses", models.PositiveIntegerField(default=0)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("won", "Won"),
                            ("lost", "Lost"),
                            ("expired", "Expired"),
                            ("abandoned", "Abandoned"),
                        ],
                        default="open",
                        max_length=12,
                    ),
                ),
                ("progress", models.PositiveIntegerField(default=0)),
                ("goal", models.PositiveIntegerField(default=0)),
                ("score", models.PositiveBigIntegerField(default=0)),
                ("hints_used", models.PositiveSmallIntegerField(default=0)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to="puzzles.puzzle",
                    ),
                ),
                (
                    "stages",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Dealt after the first puzzle.",
                        related_name="staged_in",
                        to="puzzles.puzzle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "attempt",
                        "position",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("position", models.PositiveIntegerField(help_text="From 0, without gaps.")),
                (
                    "kind",
                    models.CharField(choices=[("move", "Move"), ("deal", "Deal")], max_length=4),
                ),
                ("body", models.TextField()),
                (
                    "elapsed_ms",
                    models.PositiveBigIntegerField(help_text="The attempt's clock on arrival."),
                ),
                ("progress", models.PositiveIntegerField(help_text="The standing afterwards.")),
                (
                    "attempt",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="attempts.attempt",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "log entries",
            },
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("outcome", "open")),
                fields=["closes_at"],
                name="open_attempts_by_closing",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["puzzle", "outcome", "ended_at"], name="attempts_by_ending"),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                fields=("player", "puzzle", "mode"), name="one_attempt_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("outcome__in", ["open", "won", "lost", "expired", "abandoned"])
                ),
                name="outcome_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("ended_at__isnull", True), ("outcome", "open")),
                    models.Q(
                        models.Q(("outcome", "open"), _negated=True), ("ended_at__isnull", False)
                    ),
                    _connector="OR",
                ),
                name="ended_unless_open",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("limit_ms__isnull", True),
                    ("elapsed_ms__lte", models.F("limit_ms")),
                    _connector="OR",
                ),
                name="time_within_limit",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("last_move__lte", 10000), ("last_move__lte", models.F("log_length"))
                ),
                name="moves_within_limit",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.CheckConstraint(
                condition=models.Q(("played_epoch__lte", models.F("epoch"))),
                name="written_by_a_past_socket",
            ),
        ),
    ]
