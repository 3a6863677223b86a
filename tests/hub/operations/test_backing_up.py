import errno
import os
import stat
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from hub.operations.backups import file, schema
from hub.operations.backups.file import BackupError
from hub.operations.backups.save import back_up
from hub.server import startup
from tests.support.factories import make_account, solve

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "site.jsonl.gz"


def rows_in(path):
    return {table.model: list(rows) for table, rows in file.tables(path)}


def test_a_backup_is_private_and_covers_every_model(path, settings):
    back_up(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    header = file.verify(path)
    assert header.secret == settings.SECRET_KEY
    stored = [model for model in apps.get_models(include_auto_created=True) if model._meta.managed]
    assert set(schema.models_under(header.migrations)) == {x._meta.label_lower for x in stored}


def test_play_goes_on_during_a_backup_which_sees_none_of_it(path, ada, daily, monkeypatch):
    solve(ada, daily)
    fields_of = schema.stored_fields

    def play():
        solve(make_account("ben"), daily)
        connection.close()

    def between_tables(model):
        if model._meta.label_lower == "attempts.logentry":
            with ThreadPoolExecutor(1) as elsewhere:
                elsewhere.submit(play).result()
        return fields_of(model)

    monkeypatch.setattr(schema, "stored_fields", between_tables)
    back_up(path)
    saved = rows_in(path)
    assert daily.scores.count() == 2
    assert len(saved["attempts.attempt"]) == len(saved["leaderboards.score"]) == 1
    assert len(saved["attempts.logentry"]) == len(daily.puzzle.line)


def test_a_full_disk_leaves_the_last_backup_and_no_draft(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    back_up(path)
    before = path.read_bytes()
    make_account()
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        with pytest.raises(OSError, match="No space"):
            back_up(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
    back_up(path)
    assert len(rows_in(path)["accounts.player"]) == 1


def test_nothing_but_a_backup_is_overwritten(path):
    path.write_text("SQLite format 3")
    for taken in (path, path.parent):
        with pytest.raises(BackupError, match="exists and is not a backup"):
            back_up(taken)
    assert path.read_text() == "SQLite format 3"


def test_a_site_that_has_lost_its_data_does_not_overwrite_the_backup_of_it(path, settings):
    back_up(path)
    before = path.read_bytes()
    settings.SECRET_KEY = "made anew, with an empty data folder"
    with pytest.raises(BackupError, match="another site"):
        back_up(path)
    assert path.read_bytes() == before


def test_the_command_names_the_database_that_it_saved(path):
    call_command("backup", path, stdout=(said := StringIO()))
    assert f"from the database {connection.settings_dict['NAME']} " in said.getvalue()


@pytest.mark.stack("embedded")
def test_the_command_refuses_a_secret_that_the_site_does_not_run_with(path, settings):
    settings.FIRESIDE_DATA_DIR, sites_own = path.parent, settings.SECRET_KEY
    startup.record_key()
    settings.SECRET_KEY = "from the data folder, for want of the variable"
    with pytest.raises(CommandError, match="the same FIRESIDE_SECRET_KEY"):
        call_command("backup", path)
    assert not path.exists()
    settings.SECRET_KEY = sites_own
    call_command("backup", path, verbosity=0)
    assert file.verify(path).secret == sites_own
