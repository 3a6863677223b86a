"""What a name may be, an account's, a seat's or a circle's, and when two are the same."""

import re
import unicodedata
from itertools import groupby, pairwise
from typing import Literal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

LONGEST_NAME = 24  # Fits a leaderboard row on a phone.
LONGEST_READ = 1000
MOST_STACKED = 5  # Burmese and Tibetan put nearly as many marks on a letter.
UNSEEN = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180d\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
"""Joiners and variation selectors: invisible, but part of emoji, Persian, Sinhala and more."""
FILLERS = frozenset("\u115f\u1160\u3164\uffa0")  # Hangul letters that are drawn as nothing.
KEPT_WHOLE = re.compile("([\u0e33\u0eb3\u0edc\u0edd])")
"""Thai and Lao letters that NFKC would split into pieces which are drawn differently."""
PUNCTUATION = frozenset("._-+@\u0f0b")  # The last stands between Tibetan syllables.


def normalized(form: Literal["NFC", "NFKC"], name: str) -> str:
    """Cuts short what is far too long for a name: a megabyte of accents would take an hour."""
    return unicodedata.normalize(form, name[:LONGEST_READ])


def normalized_username(name: str) -> str:
    parts = KEPT_WHOLE.split(name[:LONGEST_READ])
    return "".join(x if KEPT_WHOLE.fullmatch(x) else normalized("NFKC", x) for x in parts)


def name_key(name: str) -> str:
    """The form in which two names count as the same. SQLite's LOWER knows only ASCII."""
    return normalized("NFKC", UNSEEN.sub("", name[:LONGEST_READ])).casefold()


def validate_username(name: str) -> None:
    """Django's own rule refuses combining marks, with which many scripts write their vowels."""
    for before, each in pairwise(f".{name}"):
        if _attaches(each):
            is_allowed = before not in PUNCTUATION and not (before.isascii() and UNSEEN.match(each))
        else:
            is_allowed = each.isalnum() or each in PUNCTUATION
        if not is_allowed:
            rule = _("Use letters, digits and . _ - + @ only, with no spaces.")
            raise ValidationError(rule, code="invalid")


def _attaches(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc") or bool(UNSEEN.match(character))


def fault_in(name: str, longest: int = LONGEST_NAME) -> str | None:
    """Say why others could not read a name, if they could not."""
    if len(name) > longest:
        return ngettext(
            "Choose a name of at most %(count)d character.",
            "Choose a name of at most %(count)d characters.",
            longest,
        ) % {"count": longest}
    shown = UNSEEN.sub("", name)
    if not (shown.strip() and shown.isprintable() and FILLERS.isdisjoint(shown)):
        return _("A name cannot hold invisible characters.")
    runs = groupby(shown, lambda each: unicodedata.category(each) in ("Mn", "Me"))
    if any(is_stacked and len(list(run)) > MOST_STACKED for is_stacked, run in runs):
        return _("A name cannot pile so many marks on one letter.")
    return None
