import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
        ("dailies", "0003_review"),
    ]

    operations = [
        migrations.RenameModel("Logbook", "DailyRecord"),
        migrations.RenameModel("TrackLock", "NamedLock"),
        migrations.RenameField("namedlock", "track", "name"),
        migrations.AlterField(
            model_name="dailyrecord",
            name="days",
            field=models.TextField(default="{}", help_text="JSON, read and written by records.py."),
        ),
        migrations.AlterField(
            model_name="dailyrecord",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="daily_records",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="namedlock",
            name="name",
            field=models.CharField(max_length=100, primary_key=True, serialize=False),
        ),
    ]
