"""The manual lists what is promised to stay stable, so it may not fall behind the code."""

import re
from importlib import import_module

import pytest
from django.core.management import get_commands

from hub.live.messages import Close, Message, Request
from tests.support.site import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
OUR_PACKAGES = ("hub", "leaderboards", "campfires", "emberfall")


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def descendants_of(kind):
    for child in kind.__subclasses__():
        yield child
        yield from descendants_of(child)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors_in(target)


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [x.name for x in ROOT.glob("docs/*.md") if f"(docs/{x.name})" not in readme] == []


def test_every_command_of_ours_is_listed():
    manual = (ROOT / "docs" / "settings.md").read_text()
    ours = [name for name, app in get_commands().items() if app.startswith(OUR_PACKAGES)]
    assert "serve" in ours
    assert [name for name in ours if not re.search(rf"`(fireside )?{name}\b", manual)] == []


def test_every_socket_message_and_close_code_is_listed_with_its_fields():
    import_module("hub.config.routing")
    manual = (ROOT / "docs" / "protocol.md").read_text()
    code = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", manual))))
    kinds = [kind for kind in descendants_of(Message) if kind is not Request]
    names = {name for x in kinds for name in (x.__struct_config__.tag, *x.__struct_fields__)}
    assert {"move", "call_off", "changed"} < names
    assert names - code == set()
    assert [each for each in Close if f"| {each.value} |" not in manual] == []
