import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import hub.clock
import hub.races.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("attempts", "0001_initial"),
        ("dailies", "0001_initial"),
        ("puzzles", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Queue",
            fields=[
                ("track", models.CharField(max_length=65, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Race",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(help_text="From 1, within the room.")),
                ("track", models.CharField(max_length=65)),
                ("goal", models.PositiveIntegerField()),
                ("spectators_see_boards", models.BooleanField()),
                ("starts_at", models.DateTimeField()),
                (
                    "ends_at",
                    models.DateTimeField(help_text="The time limit, until everyone has finished."),
                ),
                (
                    "daily",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="races",
                        to="dailies.daily",
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="races",
                        to="puzzles.puzzle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Room",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=hub.races.models.new_code, editable=False, max_length=6, unique=True
                    ),
                ),
                ("track", models.CharField(help_text="For the next race.", max_length=65)),
                ("on_daily", models.BooleanField(default=False)),
                ("is_public", models.BooleanField(default=False)),
                (
                    "is_quick",
                    models.BooleanField(
                        default=False, help_text="It has no host and starts by itself."
                    ),
                ),
                ("spectators_see_boards", models.BooleanField(default=True)),
                ("starts_by_itself_at", models.DateTimeField(blank=True, null=True)),
                (
                    "version",
                    models.PositiveBigIntegerField(default=0, help_text="Raised by every change."),
                ),
                ("created_at", models.DateTimeField(default=hub.clock.now)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "race",
                    models.OneToOneField(
                        blank=True,
                        help_text="The latest.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="races.race",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="race",
            name="room",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="races",
                to="races.room",
            ),
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=24)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("here", "Here"),
                            ("away", "Away"),
                            ("left", "Left"),
                            ("removed", "Removed"),
                        ],
                        default="here",
                        max_length=8,
                    ),
                ),
                ("is_ready", models.BooleanField(default=False)),
                ("is_watching", models.BooleanField(default=False)),
                ("seen_at", models.DateTimeField(default=hub.clock.now)),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="races.room",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="room",
            name="host",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="races.seat",
            ),
        ),
        migrations.CreateModel(
            name="Lane",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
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
                (
                    "place",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Once it is over.", null=True
                    ),
                ),
                ("rivals", models.PositiveSmallIntegerField(default=0)),
                ("finished_ms", models.PositiveIntegerField(default=0)),
                ("progress", models.PositiveIntegerField(default=0)),
                ("score", models.PositiveBigIntegerField(default=0)),
                (
                    "log_length",
                    models.PositiveIntegerField(
                        default=0, help_text="How much of the log it covers."
                    ),
                ),
                (
                    "attempt",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="lane",
                        to="attempts.attempt",
                    ),
                ),
                (
                    "race",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lanes",
                        to="races.race",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lanes",
                        to="races.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.UniqueConstraint(fields=("room", "number"), name="one_race_a_round"),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.UniqueConstraint(
                condition=models.Q(("daily", None)),
                fields=("puzzle",),
                name="a_fresh_board_is_raced_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.CheckConstraint(
                condition=models.Q(("ends_at__gte", models.F("starts_at"))),
                name="races_end_after_starting",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("room", "player"), name="one_seat_each"),
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(
                condition=models.Q(("closed_at", None)), fields=["is_public"], name="open_rooms"
            ),
        ),
        migrations.AddConstraint(
            model_name="lane",
            constraint=models.UniqueConstraint(fields=("race", "seat"), name="one_lane_each"),
        ),
    ]
