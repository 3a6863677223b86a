import errno
import fcntl
import subprocess
import sys

import pytest

from hub.operations.drafts import delete_abandoned, replacing

WRITER = """
import pathlib, sys
from hub.operations.drafts import replacing
with replacing(pathlib.Path(sys.argv[1])) as draft:
    print("writing", flush=True)
    draft.write(sys.stdin.buffer.read())
"""


def start_writing(path):
    command = [sys.executable, "-c", WRITER, path]
    writer = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert writer.stdout.readline() == b"writing\n"
    return writer


def write(path):
    with replacing(path) as draft:
        draft.write(b"whole")


def names_in(folder):
    return {each.name for each in folder.iterdir()}


@pytest.mark.parametrize("next_name", ["monday.gz", "tuesday.gz"])
def test_the_next_writer_deletes_what_a_killed_one_left(tmp_path, next_name):
    with start_writing(tmp_path / "monday.gz") as writer:
        writer.kill()
    assert len(list(tmp_path.glob("*.partial"))) == 1
    write(tmp_path / next_name)
    assert names_in(tmp_path) == {next_name}


def test_a_draft_that_is_still_being_written_is_left_to_finish(tmp_path):
    path = tmp_path / "backup.gz"
    with start_writing(path) as writer:
        write(path)
        writer.communicate(b"slower")
    assert (writer.returncode, path.read_bytes()) == (0, b"slower")
    assert names_in(tmp_path) == {path.name}


def test_the_partial_files_of_other_programs_are_left_alone(tmp_path):
    others = {"film.mp4.partial", ".notes.0a1b2c3d.partial", ".b1.gz.0a1b2c3d.partial"}
    for name in [*others, ".b[1].gz.0a1b2c3d.partial"]:
        (tmp_path / name).touch()
    write(tmp_path / "b[1].gz")
    assert names_in(tmp_path) == {*others, "b[1].gz"}


def test_a_draft_that_is_deleted_before_it_is_locked_is_begun_again(tmp_path, monkeypatch):
    def be_overtaken(*arguments):
        monkeypatch.undo()
        delete_abandoned(tmp_path)
        fcntl.flock(*arguments)

    monkeypatch.setattr(fcntl, "flock", be_overtaken)
    write(tmp_path / "backup.gz")
    assert names_in(tmp_path) == {"backup.gz"}


def test_a_disk_without_locks_is_written_to_and_loses_no_draft(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(fcntl, "flock", refuse)
    with replacing(tmp_path / "one"):
        write(tmp_path / "other")
    assert names_in(tmp_path) == {"one", "other"}
