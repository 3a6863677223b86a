from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0004_reservations"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="puzzle",
            name="puzzles_by_shelf",
        ),
        migrations.RemoveIndex(
            model_name="puzzle",
            name="imported_puzzles",
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(fields=["game", "level", "use", "id"], name="puzzles_by_level"),
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(
                condition=models.Q(("in_stock", True)),
                fields=["game", "level", "use", "id"],
                name="puzzles_in_stock",
            ),
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(
                condition=models.Q(("is_imported", True)),
                fields=["game", "level", "use", "id"],
                name="imported_puzzles",
            ),
        ),
    ]
