from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_dismissals(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A settled flag on a result that stands was dismissed, unless the history tells of a removal."""
    history = apps.get_model("admin", "LogEntry").objects.filter(
        content_type__model="attempt", change_message__contains='"what": "Removed a result"'
    )
    removed = [int(pk) for pk in history.values_list("object_id", flat=True)]
    settled = apps.get_model("moderation", "Flag").objects.filter(settled_at__isnull=False)
    settled.filter(attempt__removed_at=None).exclude(pk__in=removed).update(was_dismissed=True)


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("attempts", "0004_index_removed_attempts"),
        ("moderation", "0002_run_digests"),
    ]

    operations = [
        migrations.AddField(
            model_name="flag",
            name="was_dismissed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunPython(mark_dismissals, migrations.RunPython.noop),
    ]
