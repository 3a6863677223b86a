from channels.db import database_sync_to_async
from django.utils.translation import gettext as _

from hub import clock
from hub.dailies.models import Daily
from hub.live.messages import Close
from hub.live.socket import ListeningSocket
from hub.races.crowd.feed import CrowdFeed

_feeds: dict[int, CrowdFeed] = {}


class CrowdSocket(ListeningSocket):
    """Open to anyone: it carries names and progress, and never a board or a mark."""

    _puzzle_id: int | None = None

    async def opened(self) -> None:
        self._puzzle_id = await database_sync_to_async(self._find_puzzle)()
        if self._puzzle_id is None:
            await self.dismiss(Close.NOT_FOUND, _("There is no such Daily."))
        else:
            await _feeds.setdefault(self._puzzle_id, CrowdFeed(self._puzzle_id)).add(self)

    async def disconnect(self, code: int) -> None:
        if self._puzzle_id is not None:
            sockets = _feeds[self._puzzle_id].sockets
            sockets.remove(self)
            if not sockets:
                del _feeds[self._puzzle_id]

    def _find_puzzle(self) -> int | None:
        daily_id = self.scope["url_route"]["kwargs"]["daily"]
        dailies = Daily.objects.filter(pk=daily_id, date__lte=clock.today())
        return dailies.values_list("puzzle", flat=True).first()
