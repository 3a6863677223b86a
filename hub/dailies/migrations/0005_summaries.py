from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dailies", "0004_plain_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="dailyrecord",
            name="summary",
            field=models.TextField(db_default="", default="", help_text="JSON. See summaries.py."),
        ),
    ]
