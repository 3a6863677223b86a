from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0002_mid_solve_reports"),
    ]

    operations = [
        migrations.AddField(
            model_name="boardfile",
            name="is_being_discarded",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
