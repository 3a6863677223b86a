import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import hub.accounts.names


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_bans"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="known_networks",
            field=models.JSONField(
                db_default=[],
                default=list,
                editable=False,
                help_text="Short digests, newest first.",
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="email",
            field=models.EmailField(
                blank=True,
                db_index=True,
                help_text="Confirmed, or given at sign-up: it can reset the password.",
                max_length=254,
                verbose_name="email address",
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="username",
            field=models.CharField(
                max_length=150,
                unique=True,
                validators=[hub.accounts.names.validate_username],
                verbose_name="username",
            ),
        ),
        migrations.CreateModel(
            name="OutgoingMail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("reset", "Reset"),
                            ("confirm", "Confirm"),
                            ("added", "Added"),
                            ("removed", "Removed"),
                            ("main", "Main"),
                        ],
                        max_length=8,
                    ),
                ),
                ("address", models.EmailField(max_length=254)),
                (
                    "about",
                    models.EmailField(
                        blank=True, help_text="The address that a notice speaks of.", max_length=254
                    ),
                ),
                ("queued_at", models.DateTimeField()),
                (
                    "due_at",
                    models.DateTimeField(help_text="None once it has been given up.", null=True),
                ),
                ("tries", models.PositiveIntegerField(default=0)),
                (
                    "fault",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("no_answer", "The mail server did not answer."),
                            ("no_connection", "No connection could be made to the mail server."),
                            ("tls", "No secure connection could be made to the mail server."),
                            ("sign_in", "This site could not sign in to the mail server."),
                            (
                                "cut_off",
                                "The mail server stopped answering part of the way through.",
                            ),
                            ("put_off", "The mail server asked for the mail to be sent later."),
                            ("refused", "The mail server refused the mail."),
                            ("address_refused", "The mail server refused the address."),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "reply",
                    models.CharField(
                        blank=True, help_text="What the server last said.", max_length=200
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        help_text="None for a reset whose accounts have yet to be looked up.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outgoing_mail",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
