from django.db import migrations, models

import hub.tokens


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Invitation",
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
                ("uses_left", models.PositiveIntegerField()),
                ("expires_at", models.DateTimeField()),
            ],
        ),
    ]
