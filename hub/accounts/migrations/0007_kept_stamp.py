from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_plain_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="kept_stamp",
            field=models.CharField(
                db_default="",
                default="",
                editable=False,
                help_text="The password's stamp from before its hash was upgraded, if it has been.",
                max_length=64,
            ),
        ),
    ]
