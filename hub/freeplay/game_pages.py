"""The pages that a game may bring besides its board: a template of that name is all it takes."""

from dataclasses import dataclass

from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.urls import reverse
from django.utils.translation import gettext as _


@dataclass(frozen=True, slots=True)
class GamePage:
    name: str
    title: str
    template: str
    url: str


def pages_of(game: str) -> list[GamePage]:
    offered = [
        GamePage(name, title, f"{game}/{name}.html", reverse(f"game_{name}", args=[game]))
        for name, title in [("lesson", _("Lesson")), ("guide", _("Guide"))]
    ]
    return [page for page in offered if _exists(page.template)]


def _exists(template: str) -> bool:
    try:
        get_template(template)
    except TemplateDoesNotExist:
        return False
    return True
