"""`python -m tests.upgrades` saves a small site as this version stores it."""

import json
import os
import sys
import tempfile
import tomllib
from pathlib import Path

import django
from django.apps import apps
from django.core.management import call_command

HERE = Path(__file__).parent


def main():
    version = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text())["project"]["version"]
    path = HERE / "sites" / f"{version}.jsonl.gz"
    if path.exists() and sys.argv[1:] != ["--replace"]:
        sys.exit(f"{path} exists. Add --replace only if {version} has not been released.")
    with tempfile.TemporaryDirectory() as folder:
        for name in [name for name in os.environ if name.startswith("FIRESIDE_")]:
            del os.environ[name]
        os.environ.update(
            DJANGO_SETTINGS_MODULE="tests.settings",
            FIRESIDE_DATA_DIR=folder,
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()
        from hub.operations.backups.save import back_up
        from tests.upgrades import findings, story

        call_command("migrate", verbosity=0)
        story.play_out()
        path.unlink(missing_ok=True)  # `back_up` refuses to overwrite another site's.
        rows = back_up(path)
        models = [each for each in apps.get_models(include_auto_created=True) if each._meta.managed]
        empty = [each._meta.label for each in models if not each._base_manager.exists()]
        path.chmod(0o644)
        path.with_name(f"{version}.json").write_text(json.dumps(findings.gather(), indent=2) + "\n")
        print(f"Saved {rows} rows to {path}, and what they come to beside it.")
        print("Tables without a row:", ", ".join(empty))


main()
