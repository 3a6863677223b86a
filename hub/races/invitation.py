"""How to get a friend into a room."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from hub.addresses import public_url
from hub.races.models import Room


@dataclass(frozen=True, slots=True)
class Invitation:
    link: str

    @classmethod
    def to(cls, room: Room, request: HttpRequest) -> "Invitation":
        return cls(public_url(request, room.get_absolute_url()))

    @property
    def qr_code(self) -> SafeString:
        drawing = segno.make_qr(self.link).svg_inline(omitsize=True, border=3, light="#fff")
        return mark_safe(drawing)  # Paths only: the link itself is nowhere in the markup.

    @property
    def is_loopback(self) -> bool:
        """Whether the link can only work on the computer that serves it."""
        host = urlsplit(self.link).hostname or ""
        try:
            address = ip_address(host)
        except ValueError:
            return host == "localhost" or host.endswith(".localhost")
        return address.is_loopback or address.is_unspecified
