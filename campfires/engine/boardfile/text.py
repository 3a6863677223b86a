"""Turn a file's bytes into lines, whichever program saved it."""

import codecs
import re
import unicodedata

from hub.protocol import Text, UnreadableFile

MOST_MEGABYTES = 5
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKED = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Byte-order marks of joined files, zero-width pastings from the web, and the DOS end of file.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\x1a]")
# Normalising a run of accents takes time by the square of its length, so it goes in pieces.
_ACCENTED = re.compile(r"[\0-\x7f]?[^\0-\x7f]{1,100}")


def lines_of(data: bytes) -> list[str]:
    if len(data) > MOST_BYTES:
        line = data.count(b"\n", 0, MOST_BYTES) + 1
        cause = Text("line {line}: the file passes the limit of {limit} MB here")
        raise UnreadableFile(cause.given(line=line, limit=MOST_MEGABYTES))
    text = _decode(data)
    if "\0" in text:
        raise UnreadableFile(Text("this is not a text file; save it as plain text or CSV"))
    text = _ACCENTED.sub(
        lambda run: unicodedata.normalize("NFKC", run[0]), _INVISIBLE.sub("", text)
    )
    # A CRLF that was converted twice ends one line, not two.
    text = text.replace("\r\r\n", "\r\n").replace("\r\n", "\n").replace("\r", "\n")
    return [line.strip() for line in text.split("\n")]


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKED.items():
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    # Without a mark, UTF-16 shows in the zero that fills every other byte of plain letters.
    for encoding, high_bytes in ("utf-16-le", data[1::2]), ("utf-16-be", data[::2]):
        if high_bytes.count(0) * 2 > len(high_bytes):
            return data.decode(encoding, errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
