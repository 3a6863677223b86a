"""What a name may be, an account's, a seat's or a circle's, and when two are the same."""

import unicodedata
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

LONGEST_NAME = 24  # Fits a leaderboard row on a phone.
LONGEST_READ = 1000
JOINER = "\u200d"  # Invisible, but part of many emoji and some scripts.
FILLERS = frozenset("\u115f\u1160\u3164\uffa0")  # Hangul letters that are drawn as nothing.


def normalized(form: Literal["NFC", "NFKC"], name: str) -> str:
    """Cuts short what is far too long for a name: a megabyte of accents would take an hour."""
    return unicodedata.normalize(form, name[:LONGEST_READ])


def name_key(name: str) -> str:
    """The form in which two names count as the same. SQLite's LOWER knows only ASCII."""
    return normalized("NFKC", name).casefold()


def fault_in(name: str, longest: int = LONGEST_NAME) -> str | None:
    """Say why others could not read a name, if they could not."""
    if len(name) > longest:
        return ngettext(
            "Choose a name of at most %(count)d character.",
            "Choose a name of at most %(count)d characters.",
            longest,
        ) % {"count": longest}
    shown = name.replace(JOINER, "")
    if not (shown.strip() and shown.isprintable() and FILLERS.isdisjoint(shown)):
        return _("A name cannot hold invisible characters.")
    return None
