import gzip
from datetime import UTC, datetime

import pytest

from hub.operations.backups import file, schema
from hub.operations.backups.file import BackupError, Header, Table

HEADER = Header(fireside="0", made_at=datetime(2031, 1, 1, tzinfo=UTC), secret="s", migrations=[])
ROWS = [[1, "Zoë\r\n\u2028", {"half": "\ud83d"}], [2**63 - 1, "", None]]


@pytest.fixture
def path(tmp_path):
    with file.writing(tmp_path / "backup", HEADER) as write:
        for line in [Table("a.empty", ["id"]), Table("a.full", ["id", "name", "data"]), *ROWS]:
            write(line)
    return tmp_path / "backup"


def read(path):
    return file.verify(path), [(table.model, list(rows)) for table, rows in file.tables(path)]


@pytest.mark.parametrize(
    "change",
    [
        gzip.compress,
        bytes,
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") + b"\r\n",
        bytes.rstrip,
    ],
    ids=["packed again", "unpacked", "through Windows", "no last newline"],
)
def test_a_backup_survives_its_journey(path, change):
    path.write_bytes(change(gzip.decompress(path.read_bytes())))
    assert read(path) == (HEADER, [("a.full", ROWS)])


@pytest.mark.parametrize("unpack", [bytes, lambda packed: gzip.decompress(packed).rstrip()])
def test_no_cut_and_no_flipped_bit_is_misread(path, unpack):
    whole, meant = unpack(path.read_bytes()), read(path)
    for at in [*range(0, len(whole), 3), len(whole) - 1]:
        path.write_bytes(whole[:at])
        with pytest.raises(BackupError):
            file.verify(path)
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :])
        try:
            assert read(path) == meant  # Some of gzip's header means nothing.
        except BackupError:
            continue


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (b'"version":1', b'"version":2', "in format 2.*Upgrade"),
        (b'"secret":"s"', b'"secret":7', "damaged: in its header"),
        (b"[1,", b"[7,", "checksum is wrong"),
        (b'{"sha256"', b"[", "cut short"),
        (b'{"format"', b"SQLite format 3\0", "not a file made by `fireside backup`"),
    ],
)
def test_a_refusal_names_its_cause(path, old, new, told):
    path.write_bytes(gzip.decompress(path.read_bytes()).replace(old, new))
    with pytest.raises(BackupError, match=told):
        file.verify(path)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(BackupError, match="No such file"):
        file.verify(tmp_path / "nothing")
    with pytest.raises(BackupError, match="is not a file"):
        file.verify(tmp_path)


def test_a_backup_with_a_migration_from_the_future_is_refused():
    with pytest.raises(BackupError, match=r"newer Fireside.*races\.9999_relays"):
        schema.in_this_version([("races", "0001_initial"), ("races", "9999_relays")], "it")
