"""Words for players, written where Django may not be imported. Games get these from `hub.protocol`.

A `Text` holds an English sentence and its values, and is translated only when it is turned into a
string. So a game's state may hold one, and still be the same in every language.
"""

from copy import copy
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Protocol, Self


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


_translations: Translations = NullTranslations()


def translate_with(translations: Translations) -> None:
    """The site calls this as it starts. Anywhere else, a `Text` stays English."""
    global _translations
    _translations = translations


@dataclass(frozen=True, slots=True, init=False)
class Text:
    """`Text("The fire goes in row {row}.", row=3)`. Write the sentence whole, and as a literal."""

    message: str
    values: tuple[tuple[str, object], ...]

    def __init__(self, message: str, /, **values: object) -> None:
        object.__setattr__(self, "message", message)
        object.__setattr__(self, "values", tuple(values.items()))

    def __str__(self) -> str:
        return self._translated().format_map(dict(self.values))

    def given(self, **values: object) -> Self:
        """Fill in the placeholders of a sentence that was kept in a table."""
        filled = copy(self)
        object.__setattr__(filled, "values", (*self.values, *values.items()))
        return filled

    def _translated(self) -> str:
        return _translations.gettext(self.message)


@dataclass(frozen=True, slots=True, init=False)
class Plural(Text):
    """`Plural("{count} hint is left.", "{count} hints are left.", count=2)`."""

    plural: str
    count: int

    def __init__(self, singular: str, plural: str, /, count: int, **values: object) -> None:
        Text.__init__(self, singular, count=count, **values)
        object.__setattr__(self, "plural", plural)
        object.__setattr__(self, "count", count)

    def _translated(self) -> str:
        return _translations.ngettext(self.message, self.plural, self.count)
