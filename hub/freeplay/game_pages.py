"""The pages that a game may bring besides its board: a template of that name is all it takes."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from hub.freeplay.game_templates import has_template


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
    return [page for page in offered if has_template(game, f"{page.name}.html")]
