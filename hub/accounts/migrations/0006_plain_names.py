from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_trusted_addresses"),
    ]

    operations = [
        migrations.RenameModel("Tally", "RateLimitCounter"),
        migrations.AlterModelOptions(
            name="ratelimitcounter",
            options={},
        ),
    ]
