from html import unescape

from django.urls import reverse

from hub import catalog
from leaderboards.queries.boards import best_runs_board
from leaderboards.queries.ranks import Entry
from leaderboards.queries.tables import Place
from leaderboards.rows import RowRenderer
from tests.support.clocks import NOON


def row_of(name):
    board = best_runs_board(catalog.daily_tracks()["emberfall/trial"])
    entry = Entry(0, NOON, 1, 1, name, False, True, 12_345, 70, 0, 0, 0, 0, 0)
    return RowRenderer(board, has_replays=True).render(Place(1, entry))


def test_a_row_links_to_the_profile_and_the_replay():
    row = row_of("Zoë")
    assert f'href="{reverse("profile", args=["Zoë"])}"' in row
    assert f'href="{reverse("replay", args=[70])}" aria-label="Replay Zoë"' in row
    assert ">12,345<" in row


def test_a_name_stays_text():
    name = "\"><b>&'%s"
    assert "<b>" not in row_of(name)
    assert unescape(row_of(name)).count(name) == 2
