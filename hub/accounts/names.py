"""What a name may be, an account's, a seat's or a circle's, and when two are the same."""

import unicodedata

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

LONGEST_NAME = 24  # Fits a leaderboard row on a phone.
JOINER = "\u200d"  # Invisible, but part of many emoji and some scripts.
FILLERS = frozenset("\u115f\u1160\u3164\uffa0")  # Hangul letters that are drawn as nothing.


def name_key(name: str) -> str:
    """The form in which two names count as the same. SQLite's LOWER knows only ASCII."""
    return unicodedata.normalize("NFKC", name).casefold()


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
