from django.apps.registry import Apps
from django.db import migrations, models


def keep_boards_secret(apps: Apps, schema_editor: object) -> None:
    """Showing them was the default, so no stored room's host can be taken to have chosen it."""
    for model in ("Room", "Race"):
        apps.get_model("races", model).objects.update(spectators_see_boards=False)


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="lane",
            name="stop_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("gave_up", "Gave up"),
                    ("left", "Left the room"),
                    ("removed", "Removed"),
                    ("withdrawn", "Withdrawn"),
                    ("disconnected", "Disconnected"),
                    ("room_closed", "Room closed"),
                ],
                default="",
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="spectators_see_boards",
            field=models.BooleanField(
                default=False, help_text="During the race. Only a host can turn it on."
            ),
        ),
        migrations.RunPython(keep_boards_secret, migrations.RunPython.noop),
    ]
