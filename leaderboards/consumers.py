"""The socket of a leaderboard page. Its address names the tables that the page shows."""

from django.core.exceptions import TooManyFieldsSent
from django.http import QueryDict
from django.utils.translation import gettext as _

from hub.live.consumers import ListenerConsumer
from hub.live.messages import Close, Heartbeat
from leaderboards.feed import Changed, Reader, feed, read_address


class LeaderboardConsumer(ListenerConsumer):
    async def opened(self) -> None:
        try:
            query = QueryDict(self.scope["query_string"])
            day, subscriptions = read_address(query)
        except (ValueError, TooManyFieldsSent):
            await self.close_with(Close.NOT_FOUND, _("There is no socket at this address."))
            return
        feed.add(Reader(self, day, subscriptions))
        # Something may have changed since the page was made. Tables follow in the feed's turn.
        await self.send_message(Heartbeat() if subscriptions else Changed())

    async def disconnect(self, code: int) -> None:
        feed.discard(self)
