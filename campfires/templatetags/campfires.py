import json
from typing import Any

from django import template
from django.utils.translation import gettext as _

from campfires.examples import EXAMPLES, SOLVED, Example

register = template.Library()


@register.simple_tag
def skins() -> dict[str, str]:
    """Name each skin of skins.css, the default first."""
    return {
        "canvas": _("Canvas"),
        "harvest": _("Harvest"),
        "frost": _("Frost"),
        "midnight": _("Midnight"),
        "contrast": _("Contrast"),
    }


@register.simple_tag
def deductions() -> tuple[Example, ...]:
    return EXAMPLES


@register.inclusion_tag("campfires/diagram.html")
def solved_meadow(caption: str) -> dict[str, Any]:
    return {"source": json.dumps(SOLVED), "captions": [caption]}


@register.filter
def level_name(level: str) -> str:
    return {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}[level]


@register.filter
def deduction_name(kind: str) -> str:
    return {
        "single": _("Single"),
        "straight-camp": _("Straight camp"),
        "confinement": _("Confinement"),
        "smother": _("Smother"),
        "pair": _("Pair"),
        "chain": _("Chain"),
    }[kind]
