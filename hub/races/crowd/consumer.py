from django.utils.translation import gettext as _

from hub import clock
from hub.dailies.models import Daily
from hub.live.database import with_database
from hub.live.messages import Close
from hub.live.socket import ListeningSocket
from hub.races.crowd.feed import CrowdFeed

_feeds: dict[int, CrowdFeed] = {}
"""By the Daily's id, for as long as anyone here listens."""


class CrowdSocket(ListeningSocket):
    """Open to anyone: it carries names and progress, and never a board or a mark."""

    _feed: CrowdFeed | None = None

    @property
    def _daily_id(self) -> int:
        return int(self.scope["url_route"]["kwargs"]["daily"])

    async def opened(self) -> None:
        if self._daily_id not in _feeds:
            puzzle_id = await with_database(self._find_puzzle)
            if puzzle_id is None:
                await self.dismiss(Close.NOT_FOUND, _("There is no such Daily."))
                return
            _feeds.setdefault(self._daily_id, CrowdFeed(puzzle_id))
        self._feed = _feeds[self._daily_id]
        await self._feed.add(self)

    async def disconnect(self, code: int) -> None:
        if self._feed:
            self._feed.sockets.remove(self)
            if not self._feed.sockets:
                del _feeds[self._daily_id]

    def _find_puzzle(self) -> int | None:
        dailies = Daily.objects.filter(pk=self._daily_id, date__lte=clock.today())
        return dailies.values_list("puzzle", flat=True).first()
