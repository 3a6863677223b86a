import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
        ("puzzles", "0002_review"),
    ]

    operations = [
        migrations.RenameModel("Sighting", "StaffPreview"),
        migrations.RenameModel("Shelf", "StockedLevel"),
        migrations.AlterModelOptions(
            name="stockedlevel",
            options={},
        ),
        migrations.AlterField(
            model_name="staffpreview",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="previews",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
