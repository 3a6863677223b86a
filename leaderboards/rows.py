"""A leaderboard's rows as HTML. A template for each would take most of a page's time."""

from functools import cache
from html import escape
from urllib.parse import quote

from django.urls import reverse
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from hub.template_filters import stopwatch, with_away
from leaderboards.queries.boards import Board
from leaderboards.queries.ranks import Entry
from leaderboards.queries.tables import Place

PODIUM = 3


class RowRenderer:
    """Looks up the words and addresses that a table's rows share, once for them all."""

    def __init__(self, board: Board, *, has_replays: bool) -> None:
        self._kind, self._by_time, self._has_replays = board.kind, board.track.by_time, has_replays
        self._profiles = reverse("profile", args=["name"]).removesuffix("name/")
        self._replays = reverse("replay", args=[0]).removesuffix("0/")
        self._replay_label = escape(_("Replay %(name)s"))
        self._you, self._you_unranked = escape(_("you")), escape(_("you, unranked"))
        self._thousands = escape(get_format("THOUSAND_SEPARATOR"))
        self._pauses = cache(_pauses)

    def render(self, place: Place, *, is_own: bool = False) -> str:
        rank, entry, _page = place
        player = name = escape(entry.name)
        if not entry.is_guest:
            address = f"{self._profiles}{quote(entry.username)}/"
            player = f'<a href="{address}"><bdi>{name}</bdi></a>'
        if is_own:
            you = self._you if entry.listed or entry.is_guest else self._you_unranked
            player += f' <span class="pill">{you}</span>'
        cells = self._figures(entry)
        if self._has_replays:
            label = self._replay_label % {"name": name}
            link = f'<a href="{self._replays}{entry.attempt_id}/" aria-label="{label}"></a>'
            cells += f'<td class="replay">{link}</td>'
        row_class = ' class="own"' if is_own else ""
        rank_class = "rank podium" if entry.listed and rank <= PODIUM else "rank"
        return (
            f'<tr{row_class} data-entry="{entry.id}">'
            f'<td><span class="{rank_class}">{rank if entry.listed else f"({rank})"}</span></td>'
            f'<th scope="row" class="name">{player}</th>{cells}</tr>'
        )

    def _figures(self, entry: Entry) -> str:
        days = f'<td class="number">{entry.days}</td>'
        if self._kind == "streaks":
            return days
        if not self._by_time:
            result = f"{entry.points:,}".replace(",", self._thousands)
        else:
            result = stopwatch(entry.ranking_ms)
            if entry.away_ms >= 100:
                result += _note(with_away(entry.elapsed_ms, entry.away_ms))
            elif entry.pauses:
                result += self._pauses(entry.pauses)
        cell = f'<td class="number">{result}</td>'
        return days + cell if self._kind in ("week", "all-time") else cell


def _pauses(count: int) -> str:
    return _note(ngettext("%(pauses)s pause", "%(pauses)s pauses", count) % {"pauses": count})


def _note(text: str) -> str:
    return f' <span class="pauses">{escape(text)}</span>'
