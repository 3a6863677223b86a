"""With every extracted message translated, nothing that a player meets is left in English."""

import json
import re
from functools import partial
from html import unescape
from io import StringIO
from urllib.parse import urljoin, urlsplit

import polib
import pytest
from django.core.management import CommandError, call_command
from django.test import override_settings
from django.urls import Resolver404, resolve
from django.utils import translation

from campfires.engine import wording
from campfires.game import game as campfires
from hub import catalog
from hub.accounts.guests import create_guest
from hub.dailies import calendar
from hub.dailies.actions import begin
from hub.freeplay import actions as free_play
from hub.protocol import Options, Plural, Text
from hub.puzzles.models import Use
from hub.races.actions import requests, seats
from hub.races.actions.start import COUNTDOWN
from hub.races.messages import Start
from hub.review.queries import puzzle_name
from tests.support import factories, pseudo_language
from tests.support.clocks import TODAY
from tests.support.editing import NO_ANSWER, imported, make_editor
from tests.support.factories import EASY, browser_of, make_daily, make_puzzle, play_through
from tests.support.pseudo_language import CODE, english_in, pseudo

pytestmark = pytest.mark.stack("embedded")

run = partial(call_command, stdout=StringIO())


def catalogues_in(folder):
    return override_settings(FIRESIDE_LOCALE_DIR=folder, LOCALE_PATHS=[folder])


@pytest.fixture(scope="session")
def catalogues(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    with catalogues_in(folder):
        pseudo_language.write_catalogues(folder, run)
    return folder


@pytest.fixture(autouse=True)
def _translated(catalogues):
    with catalogues_in(catalogues), override_settings(LANGUAGE_CODE=CODE):
        yield


@pytest.fixture
def player(db):
    return factories.make_account(pseudo("ada"))


def free_board(player):
    make_puzzle(use=Use.FREE, in_stock=True)
    return free_play.begin(player, catalog.free_tracks()[EASY])


def crawl(browser, paths):
    """Yield one page of each kind that links lead to, and of each game."""
    seen, waiting = set(), list(paths)
    for place, path in enumerate(waiting):
        try:
            match = resolve(urlsplit(path).path)
        except Resolver404:
            continue
        kind = match.view_name, *(slug for slug in catalog.games() if slug in path)
        if place >= len(paths) and kind in seen:
            continue
        seen.add(kind)
        page = browser.get(path, follow=True)
        if page["Content-Type"].startswith("text/html"):
            yield path, page.text
            links = re.findall(r'<a [^>]*href="([^"#]+)', page.text)
            waiting += [urljoin(path, unescape(link)) for link in links]


def test_no_page_that_a_player_can_reach_has_english_on_it(player, time):
    guest = create_guest()
    time.advance(days=-2)
    factories.solve(player, make_daily(TODAY - 2 * calendar.DAY))
    time.advance(days=2)
    solved = factories.solve(player, make_daily())
    trial = make_daily(track="emberfall/trial")
    resigned = play_through(begin(guest, trial, time.now), ["resign"])
    free = free_board(player)
    play_through(free, free.puzzle.line)
    raced = make_puzzle(use=Use.RACE, in_stock=True)
    room = seats.create_room(player, "", EASY, time.now)
    seats.join(room.pk, guest, "", time.now, watching=True)
    requests.perform(room.pk, room.seats.first().pk, Start(1), time.now)
    time.now += COUNTDOWN
    play_through(player.attempts.get(puzzle=raced), raced.line)
    time.advance(minutes=1)
    circle = browser_of(player).post("/circles/", {"name": pseudo("Office")}).url
    unlinked = [
        *(f"/results/{each.token}/" for each in (solved, resigned)),
        f"/results/{free.token}/free/",
        *(f"/races/{room.code}/{part}" for part in ("", "1/table/", "1/results/")),
        f"/replays/{solved.pk}/",
        "/replays/999/",
    ]

    found, visited = {}, set()
    for visitor in player, guest, None:
        for path, html in crawl(browser_of(visitor), ["/", circle, *unlinked]):
            visited.add(path)
            if path != "/api/v1/":  # The reference is in English, as the schema is.
                found |= dict.fromkeys(english_in(html), path)
    assert found == {}
    assert {"/campfires/guide/", "/emberfall/lesson/", "/profile/", "/accounts/"} <= visited


def test_a_date_is_written_in_its_languages_order(db):
    with translation.override("ja"):
        assert puzzle_name(make_daily().puzzle).endswith("2031年3月14日")


def test_the_search_for_english_finds_it_in_text_and_in_labels():
    html = f'<p aria-label="Undo">{pseudo("Start")} <b>Easy</b><script>go()</script> Fireside</p>'
    assert english_in(html) == ["Easy", "Undo"]


def test_a_hint_and_a_refusal_come_translated_over_the_socket(player, open_socket):
    socket = open_socket(free_board(player).socket_path, player)
    socket.receive()
    socket.ask("resume")
    [hint] = socket.ask("move", n=1, move="hint")["events"]
    by_the_hub = socket.ask("move", n=9, move="undo")["message"]
    by_the_game = socket.ask("move", n=2, move="undo")["message"]
    assert hint["text"]
    assert english_in(hint["text"]) == []
    assert by_the_hub == pseudo("The next move is number 2.")
    assert by_the_game == pseudo("There is nothing to undo.")


def test_every_message_names_its_placeholders(catalogues):
    messages = [entry for path in catalogues.glob("**/*.po") for entry in polib.pofile(path)]
    assert messages
    assert [x.msgid for x in messages if re.search(r"(?<!%)%[sd]|\{\}", x.msgid)] == []


def test_every_sentence_that_a_hint_can_have_is_translated():
    tables = [each for each in vars(wording).values() if isinstance(each, dict)]
    kept = [text for table in tables for text in table.values() if isinstance(text, Text)]
    assert kept
    assert [x for x in kept if translation.gettext(x.message) != pseudo(x.message)] == []
    for level in "easy", "medium", "hard":
        steps = campfires.walkthrough(factories.generated("campfires", level, 0).spec)
        assert english_in(" ".join(step["text"] for step in steps)) == []


def test_the_desk_says_in_the_sites_language_why_boards_are_refused(db):
    editor = make_editor()
    refused = imported(editor, NO_ANSWER, "AABB AABB CCD CCDD")
    assert [each.reason for each in refused] == [
        pseudo("It has no answer."),
        pseudo("row 3 has 3 squares where the other rows have 4"),
    ]
    imported(editor, "PK\3\4\x14\0\6\0\x08\0 a workbook")
    assert editor.board_files.last().fault.startswith(pseudo("this is not a text file"))


def test_a_puzzle_and_a_state_are_the_same_in_any_language():
    def play():
        puzzle = campfires.generate("easy", 0)
        state = campfires.apply(campfires.start(puzzle.spec, Options(hints=1)), "hint").state
        return puzzle, state, campfires.view(state)

    puzzle, state, view = play()
    with translation.override("en"):
        *in_english, english_view = play()
    assert in_english == [puzzle, state]
    assert english_view["hint"]["text"] != view["hint"]["text"]


def test_the_scripts_catalogue_holds_the_hubs_words_and_each_games(client, db):
    script = client.get("/translations.js").text
    for words in "Your result is saved. Fetching it…", "Meadow cleared.", "Night has fallen.":
        assert json.dumps(pseudo(words)) in script


class TestAGamesOwnCatalogue:
    @pytest.fixture(autouse=True)
    def _installed(self, tmp_path, monkeypatch, settings):
        folder = tmp_path / "moths" / "locale" / CODE / "LC_MESSAGES"
        folder.mkdir(parents=True)
        catalogue = polib.POFile()
        catalogue.metadata = {
            "Content-Type": "text/plain; charset=UTF-8",
            "Plural-Forms": "nplurals=3; plural=(n%10==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);",
        }
        forms = dict(enumerate(["{count} one", "{count} few", "{count} many"]))
        catalogue.append(
            polib.POEntry(msgid="{count} moth", msgid_plural="{count} moths", msgstr_plural=forms)
        )
        catalogue.save_as_mofile(folder / "django.mo")
        monkeypatch.syspath_prepend(tmp_path)
        settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, "moths"]

    def test_it_is_found_and_chooses_among_its_languages_plural_forms(self):
        said = [str(Plural("{count} moth", "{count} moths", count=n)) for n in (21, 3, 5)]
        assert said == ["21 one", "3 few", "5 many"]


def test_a_translation_that_renames_a_placeholder_is_refused(catalogues, tmp_path):
    catalogue = polib.pofile(catalogues / CODE / "LC_MESSAGES" / "django.po")
    catalogue.find("This is turn {now}, not turn {named}.").msgstr = "{then}"
    (tmp_path / CODE / "LC_MESSAGES").mkdir(parents=True)
    catalogue.save(tmp_path / CODE / "LC_MESSAGES" / "django.po")
    complaints = StringIO()
    with catalogues_in(tmp_path), pytest.raises(CommandError):
        run("translate", CODE, stderr=complaints)
    assert re.search(r"django\.po:\d+: a format specification", complaints.getvalue())


@pytest.mark.parametrize("language", ["klingon", "", "de-../x", "de_DE.UTF-8"])
def test_an_unknown_language_is_named(language):
    with pytest.raises(CommandError, match="not one of Django's languages"):
        run("translate", language)
