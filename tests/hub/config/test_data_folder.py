import sqlite3
from contextlib import closing
from urllib.request import urlopen

import pytest

from hub.config.data_folder import open_data_folder, open_database
from hub.server.startup import back_up_sqlite

OLD = ["fireside.sqlite3", "fireside.sqlite3-wal", "fireside.sqlite3-shm", "secret", "backups/old"]


def open_to_others(folder):
    return sorted(x.name for x in folder.rglob("*") if x.stat().st_mode & 0o077)


def test_a_new_database_and_its_log_are_private_in_a_folder_that_is_not(tmp_path):
    tmp_path.chmod(0o755)
    with closing(sqlite3.connect(open_database(open_data_folder(tmp_path)))) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE fires (x)")
        assert (len(list(tmp_path.iterdir())), open_to_others(tmp_path)) == (3, [])


def test_what_an_earlier_version_left_readable_is_made_private_and_nothing_else(tmp_path):
    (tmp_path / "backups").mkdir(mode=0o755)
    for name in [*OLD, "notes.txt"]:
        (tmp_path / name).write_text("kept")
        (tmp_path / name).chmod(0o644)
    assert open_database(open_data_folder(tmp_path)).read_text() == "kept"
    assert open_to_others(tmp_path) == ["notes.txt"]


@pytest.mark.stack("embedded")
def test_the_copy_made_before_an_upgrade_is_private(transactional_db, ada, settings, tmp_path):
    settings.FIRESIDE_DATA_DIR = tmp_path
    assert back_up_sqlite().stat().st_size
    assert open_to_others(tmp_path) == []


@pytest.mark.stack("embedded")
def test_a_running_sites_database_is_private(site):
    urlopen(f"http://127.0.0.1:{site.port}/").close()  # The log is there while a connection is.
    files = list(site.folder.glob("fireside.sqlite3*"))
    assert [each.stat().st_mode & 0o777 for each in files] == [0o600] * 3
