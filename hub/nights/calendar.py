"""A night as an iCalendar event. Importing it again updates the event, or cancels it."""

from datetime import timedelta

from django.utils.translation import gettext as _
from icalendar import Alarm, Calendar, Event

from hub.nights.actions.rounds import BREAK
from hub.nights.models import Night
from hub.races.actions.start import COUNTDOWN

REMINDER = timedelta(minutes=10)


def calendar_of(night: Night, link: str) -> bytes:
    """`night` must have a start time. `link` leads to its room."""
    assert night.starts_at
    rounds = list(night.rounds.all())
    longest = sum((COUNTDOWN + each.limit + BREAK for each in rounds), timedelta())
    lines = [f"{each.number}. {each.title}" for each in rounds]
    event = Event()
    event.add("uid", str(night.uid))
    event.add("sequence", night.revision)
    event.add("dtstamp", night.revised_at)
    event.add("dtstart", night.starts_at)
    event.add("dtend", night.starts_at + longest)
    event.add("summary", str(night))
    event.add("description", "\n".join([_("Join at %(link)s") % {"link": link}, "", *lines]))
    event.add("location", link)
    event.add("url", link)
    event.add("status", "CANCELLED" if night.cancelled_at else "CONFIRMED")
    if not night.cancelled_at:
        event.add_component(_reminder(str(night)))
    calendar = Calendar()
    calendar.add("prodid", "-//Fireside//Race nights//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    ics: bytes = calendar.to_ical()
    return ics


def _reminder(text: str) -> Alarm:
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", text)
    alarm.add("trigger", -REMINDER)
    return alarm
