from celery import shared_task

from hub import clock
from leaderboards.seasons import actions
from leaderboards.seasons.models import Season


@shared_task
def settle(*season_ids: str) -> None:
    """Those named, and any that are behind."""
    now = clock.now()
    actions.settle_each(Season.objects.filter(pk__in=season_ids) | actions.behind(now), now)


@shared_task
def check_all() -> None:
    """Makes up for any call to `settle` that the broker lost."""
    actions.settle_each(Season.objects.all(), clock.now())
