import json
import signal
import socket
import sqlite3
import stat
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from hub import catalog
from hub.dailies.calendar import DAY
from tests.support.clocks import NOON
from tests.support.waiting import eventually

fetch = build_opener(ProxyHandler({})).open
embedded_only = pytest.mark.stack("embedded")


def one_line_error(result):
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    return line


@embedded_only
def test_a_first_start_sets_everything_up_and_says_what_it_is_doing(new_site):
    site = new_site(at=None).start()
    assert "Creating the database" in site.output
    assert "Making today's Campfires Hard" in site.output
    assert json.load(fetch(f"{site.url}/healthz")) == {"ok": True, "problems": []}
    assert stat.S_IMODE(site.folder.stat().st_mode) == 0o700
    assert stat.S_IMODE((site.folder / "secret").stat().st_mode) == 0o600

    secret = (site.folder / "secret").read_text()
    assert (site.folder / "key-fingerprint").exists()
    site.stop()
    site.start()
    assert site.output.startswith("Fireside is ready at")
    assert (site.folder / "secret").read_text() == secret


@embedded_only
def test_beat_and_the_worker_stock_the_week_by_themselves(site):
    expected = [(8 * len(catalog.daily_tracks()),)]
    assert eventually(lambda: site.sql("SELECT count(*) FROM dailies_daily") == expected, 180)


def test_debug_is_off_and_static_files_are_cached_for_good(site):
    with pytest.raises(HTTPError) as missing:
        fetch(f"{site.url}/nowhere/")
    page = missing.value.read().decode()
    assert "Nobody is camped here" in page
    stylesheet = page.split('rel="stylesheet" href="')[1].split('"')[0]
    headers = fetch(site.url + stylesheet).headers
    assert "immutable" in headers["Cache-Control"]
    assert headers["Content-Security-Policy"] == "default-src 'none'"
    assert headers["X-Content-Type-Options"] == "nosniff"
    for bookkeeping in (".sources", "staticfiles.json"):
        with pytest.raises(HTTPError, match="404"):
            fetch(f"{site.url}/static/{bookkeeping}")


@embedded_only
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_in_the_middle_of_generation_leaves_no_process_behind(new_site, how):
    site = new_site("campfires,emberfall", REUSE_PUZZLES="").start()
    children = eventually(psutil.Process(site.process.pid).children)
    for child in children:
        if how != signal.SIGKILL:
            child.suspend()  # As if in a search that would never end.
    site.stop(how)
    if how == signal.SIGKILL:
        assert eventually(lambda: all(map(has_ended, children)))
    else:
        assert site.process.returncode == 0
        assert all(map(has_ended, children))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@embedded_only
def test_ctrl_c_during_set_up_stops_cleanly_and_the_next_start_works(new_site):
    site = new_site("campfires,emberfall", REUSE_PUZZLES="").launch()
    eventually(lambda: "Making today's" in site.output)
    site.stop()
    assert site.output.endswith("Fireside has stopped.\n")
    assert fetch(f"{site.start().url}/healthz").status == 200


@embedded_only
def test_a_taken_port_is_a_one_line_error(new_site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = one_line_error(new_site(at=None).run("serve", "--port", str(port)))
    assert f"127.0.0.1:{port} (Address already in use)" in line


@embedded_only
def test_a_folder_that_cannot_be_made_is_a_one_line_error(new_site, tmp_path):
    (tmp_path / "file").touch()
    site = new_site(at=None, FIRESIDE_DATA_DIR=str(tmp_path / "file" / "data"))
    assert "cannot write to the data folder" in one_line_error(site.run("serve"))


@embedded_only
def test_a_damaged_database_is_a_one_line_error_and_is_left_as_it_was(new_site):
    site = new_site()
    (site.folder / "fireside.sqlite3").write_text("not a database" * 100)
    assert "file is not a database" in one_line_error(site.run("serve", "--port", "0"))
    assert (site.folder / "fireside.sqlite3").read_text() == "not a database" * 100


@embedded_only
@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("REDIS_URL", "redis://127.0.0.1:1", "DATABASE_URL is not"),
        ("DATABASE_URL", "postgres://127.0.0.1:1/x", "REDIS_URL is not"),
        ("FIRESIDE_PUBLIC_URL", "puzzles.example.org", "FIRESIDE_PUBLIC_URL"),
        ("FIRESIDE_INVITE_ONLY", "ture", "true or false"),
        ("EMAIL_URL", "smtp://127.0.0.1:1", "FIRESIDE_PUBLIC_URL must be"),
        ("FIRESIDE_GUESTS_PER_HOUR", "many", "FIRESIDE_GUESTS_PER_HOUR"),
    ],
)
def test_a_setting_that_cannot_work_is_named(new_site, name, value, cause):
    assert cause in one_line_error(new_site(at=None, **{name: value}).run("serve"))


@embedded_only
def test_a_command_on_a_site_that_was_never_started_says_so(new_site):
    assert "has `fireside serve` set it up?" in one_line_error(new_site(at=None).run("invite"))


def test_a_second_server_on_one_folder_is_refused(site):
    assert "already serving" in one_line_error(site.run("serve", "--port", "0"))


@embedded_only
def test_the_database_is_backed_up_before_it_is_migrated(new_site):
    site = new_site()
    assert site.run("migrate", "contenttypes").returncode == 0
    (site.folder / "backups").mkdir()
    for left_by_a_kill in ["backups/.upgrade.partial", ".secret.0a1b2c3d.fireside.partial"]:
        (site.folder / left_by_a_kill).write_text("half")
    site.start()
    assert not list(site.folder.glob("*.partial"))
    (backup,) = (site.folder / "backups").iterdir()
    with closing(sqlite3.connect(backup)) as copy:
        assert set(copy.execute("SELECT app FROM django_migrations")) == {("contenttypes",)}
    assert str(backup) in site.output


@embedded_only
def test_health_fails_on_a_day_without_boards_until_a_restart_makes_them(new_site):
    site = new_site().start()
    site.set_time(NOON + 30 * DAY)
    with pytest.raises(HTTPError) as failure:
        fetch(f"{site.url}/healthz")
    assert failure.value.code == 503
    assert "campfires/easy" in failure.value.read().decode()
    site.stop()
    assert fetch(f"{site.start().url}/healthz").status == 200
