from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="is_mid_solve",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
