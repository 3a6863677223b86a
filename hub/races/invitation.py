"""How to get a friend into a room."""

import re
import unicodedata
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import unquote, urlsplit

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from hub.http import public_url
from hub.races.models import CODE_LENGTH, CODE_LETTERS, Room

LONGEST_PASTE = 2000
MOST_TRIED = 3
"""Of the codes in one text, so that pasting is no quick way to guess at private rooms."""

_LETTER = f"[{CODE_LETTERS}]"
_IN_A_LINK = re.compile(rf"/RACES/({_LETTER}{{{CODE_LENGTH}}})(?![A-Z0-9])")
_WHOLE = re.compile(rf"(?<![A-Z0-9])({_LETTER}{{{CODE_LENGTH}}})(?![A-Z0-9])")
# In a lookahead, so that a false start, such as the S of "it's BCD FGH", hides nothing after it.
_SPACED = re.compile(
    rf"(?<![A-Z0-9])(?=((?:{_LETTER}[\W_]*){{{CODE_LENGTH - 1}}}{_LETTER})(?![A-Z0-9]))"
)


def codes_in(text: str) -> list[str]:
    """What may be a room's code in a pasted link or message, or one typed loosely. Best first."""
    text = unicodedata.normalize("NFKC", unquote(text[:LONGEST_PASTE])).upper()
    found = _IN_A_LINK.findall(text) + _WHOLE.findall(text) + _SPACED.findall(text)
    codes = ("".join(filter(str.isalnum, each)) for each in found)
    return list(dict.fromkeys(codes))[:MOST_TRIED]


@dataclass(frozen=True, slots=True)
class RoomLink:
    link: str

    @classmethod
    def to(cls, room: Room, request: HttpRequest) -> "RoomLink":
        return cls(public_url(request, room.get_absolute_url()))

    @property
    def qr_code(self) -> SafeString:
        drawing = segno.make_qr(self.link).svg_inline(omitsize=True, border=3, light="#fff")
        return mark_safe(drawing)  # Paths only: the link itself is nowhere in the markup.

    @property
    def is_loopback(self) -> bool:
        return is_loopback(self.link)


def is_loopback(link: str) -> bool:
    """Whether the link can only work on the computer that serves it."""
    host = urlsplit(link).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
