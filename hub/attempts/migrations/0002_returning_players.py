from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("attempts", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="attempt",
            name="mode",
            field=models.CharField(
                choices=[
                    ("daily", "Daily"),
                    ("free", "Free"),
                    ("practice", "Practice"),
                    ("race", "Race"),
                ],
                max_length=8,
            ),
        ),
    ]
