from contextlib import suppress
from datetime import date

from celery import shared_task

from hub import catalog, clock
from hub.dailies.lineup import all_go_live
from hub.dailies.stocking import stock, stock_week, week_from
from hub.puzzles.workshop import Workshop, WorkshopClosed
from hub.puzzles.workshop_task import workshop_task


@shared_task
@workshop_task
def stock_dailies() -> None:
    all_go_live(clock.now())
    stock_week(clock.today())


@shared_task
def replace_daily(day: str, track: str) -> None:
    """Fill one day while an editor waits, whether or not the week is being stocked."""
    if (wanted := date.fromisoformat(day)) in week_from(clock.today()):
        with suppress(WorkshopClosed), Workshop() as workshop:
            stock(wanted, catalog.daily_tracks()[track], workshop)
