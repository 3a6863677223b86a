"""A language made by spelling English in Cyrillic, in which any Latin word is untranslated.

It stands in for Russian, so Django's own words are Cyrillic too, there are four plural forms, and
numbers have a decimal comma.
"""

import re
import shutil
from html.parser import HTMLParser
from string import ascii_lowercase

import polib
import pytest

CODE = "ru"
PLURAL_FORMS = 4
CYRILLIC = "абцдефгхийклмнопщрстувшжыз"
LETTERS = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), CYRILLIC + CYRILLIC.upper())
NOT_WORDS = re.compile(r"(%(?:\(\w+\))?[\d.]*[\w%]|\{[^}]+\}|<[^>]+>|&\w+;)")
# Names, a word that Russian borrows, an address, and a room's code.
SAME_IN_ANY_LANGUAGE = re.compile(
    r"Fireside|Slack|Discord|Mattermost|UTC|E-mail|(https?://|testserver)\S*"
    r"|\b[B-DF-HJ-NP-TV-Z2-9]{6}\b"
)
SPOKEN_ATTRIBUTES = {"alt", "aria-label", "aria-valuetext", "label", "placeholder", "title"}
UNSPOKEN_ELEMENTS = {"code", "script", "style"}


def pseudo(english):
    parts = NOT_WORDS.split(english)
    parts[::2] = [words.translate(LETTERS) for words in parts[::2]]
    return "".join(parts)


def write_catalogues(folder, run):
    """Do as a translator would: extract, fill in and compile. `run` runs a Fireside command."""
    if not shutil.which("xgettext"):
        pytest.skip("needs gettext: apt-get install gettext")
    run("translate", CODE)
    for path in folder.glob("**/*.po"):
        catalogue = polib.pofile(path)
        for entry in catalogue:
            if entry.msgid_plural:
                entry.msgstr_plural = dict.fromkeys(range(PLURAL_FORMS), pseudo(entry.msgid_plural))
            else:
                entry.msgstr = pseudo(entry.msgid)
        catalogue.save()
    run("translate", CODE)


def english_in(html):
    """List what a person would read or hear of `html` that has an untranslated word in it."""
    reader = Reader()
    reader.feed(html)
    reader.close()
    said = {" ".join(text.split()) for text in reader.said}
    return sorted(x for x in said if re.search("[A-Za-z]{2}", SAME_IN_ANY_LANGUAGE.sub("", x)))


class Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.said = []
        self.is_silent = False

    def handle_starttag(self, tag, attrs):
        self.is_silent = tag in UNSPOKEN_ELEMENTS
        self.said += [value for name, value in attrs if value and name in SPOKEN_ATTRIBUTES]
        named = dict(attrs)
        if re.search("description|title|alt", named.get("name") or named.get("property") or ""):
            self.said.append(named.get("content", ""))

    def handle_endtag(self, tag):
        self.is_silent = False

    def handle_data(self, data):
        if not self.is_silent:
            self.said.append(data)
