from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="lane",
            name="place",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="Once it is over.", null=True
            ),
        ),
        migrations.AddField(
            model_name="lane",
            name="rivals",
            field=models.PositiveSmallIntegerField(default=0),
        ),
    ]
