"""The backup file: gzipped JSON, one value a line.

{"format": "fireside-backup", "version": 1, ...}    the header
{"model": "app.name", "columns": [...]}             a table, and then
[...]                                               each of its rows
{"sha256": "..."}                                   of the lines above, without their endings
"""

import codecs
import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec

from hub.operations.drafts import replacing

FORMAT = "fireside-backup"
VERSION = 1
LONGEST_LINE = 64 * 1024 * 1024
GZIP_MAGIC = b"\x1f\x8b"
LAST_LINE = b'{"sha256":"'


class BackupError(Exception):
    """Its message is a whole explanation, for the operator."""


class Header(msgspec.Struct, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    fireside: str
    made_at: datetime
    secret: str
    migrations: list[tuple[str, str]]


class Table(msgspec.Struct):
    model: str
    columns: list[str]


@contextmanager
def writing(path: Path, header: Header) -> Iterator[Callable[[Any], None]]:
    """Give a function that writes a line. The file appears whole and private, or not at all."""
    # The standard encoder, because stored JSON may hold half a surrogate pair.
    encode = json.JSONEncoder(separators=(",", ":"), default=msgspec.to_builtins).encode
    digest = hashlib.sha256()
    with (
        replacing(path) as draft,
        io.BufferedWriter(gzip.GzipFile("", "wb", 6, draft, mtime=0), 2**16) as packed,  # type: ignore[arg-type]
    ):

        def write(value: Any) -> None:
            line = encode(value).encode()
            digest.update(line)
            packed.write(line + b"\n")

        write(header)
        yield write
        write({"sha256": digest.hexdigest()})


def read_header(path: Path) -> Header:
    try:
        first = json.loads(next(_lines(path), b"").decode())
    except (ValueError, RecursionError):
        first = None
    if not isinstance(first, dict) or first.get("format") != FORMAT:
        raise BackupError(f"{path} is not a file made by `fireside backup`, or has been edited.")
    if isinstance(first.get("version"), int) and first["version"] > VERSION:
        raise BackupError(
            f"{path} is in format {first['version']}, and this Fireside reads up to {VERSION}. "
            "Upgrade Fireside first."
        )
    try:
        return msgspec.convert(first, Header)
    except msgspec.ValidationError as error:
        raise BackupError(f"{path} is damaged: in its header, {error}.") from error


def verify(path: Path) -> Header:
    """Read to the end, to be sure that this is the whole file as it was written."""
    header, digest, last = read_header(path), hashlib.sha256(), b""
    for line in _lines(path):
        digest.update(last)
        last = line
    if not (last.startswith(LAST_LINE) and last.endswith(b"}")):
        raise BackupError(f"{path} is cut short or added to: it does not end with its checksum.")
    if last != b'%s%s"}' % (LAST_LINE, digest.hexdigest().encode()):
        raise BackupError(f"{path} is damaged or has been edited: its checksum is wrong.")
    return header


def tables(path: Path) -> Iterator[tuple[Table, Iterator[list[Any]]]]:
    """Each table of a verified file that has rows, with them."""
    lines = _lines(path)
    next(lines)
    heading = b""
    for are_rows, run in groupby(lines, lambda line: line.startswith(b"[")):
        if are_rows:
            yield msgspec.json.decode(heading, type=Table), (json.loads(x.decode()) for x in run)
        else:
            *_, heading = run


def _lines(path: Path) -> Iterator[bytes]:
    """Browsers unpack what they download, and transfers change line endings. Neither matters."""
    try:
        if path.exists() and not path.is_file():
            raise BackupError(f"{path} is not a file.")
        with path.open("rb") as raw:
            stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(GZIP_MAGIC) else raw
            line = stream.readline(LONGEST_LINE).removeprefix(codecs.BOM_UTF8)
            while line:
                if line := line.strip():
                    yield line
                line = stream.readline(LONGEST_LINE)
    except EOFError as error:
        raise BackupError(f"{path} is cut short. Copy it again.") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise BackupError(f"{path} is damaged ({error}).") from error
    except OSError as error:
        raise BackupError(f"cannot read {path} ({error.strerror}).") from error
