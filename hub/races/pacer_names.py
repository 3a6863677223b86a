"""What a pacer is called: the stronger it is, the faster its animal."""

from django.utils.translation import pgettext_lazy

from hub.ratings.scale import PACER_GAP, WEAKEST_PACER

NAMES = (
    pgettext_lazy("pacer", "Snail"),
    pgettext_lazy("pacer", "Beetle"),
    pgettext_lazy("pacer", "Toad"),
    pgettext_lazy("pacer", "Mole"),
    pgettext_lazy("pacer", "Hedgehog"),
    pgettext_lazy("pacer", "Badger"),
    pgettext_lazy("pacer", "Otter"),
    pgettext_lazy("pacer", "Stoat"),
    pgettext_lazy("pacer", "Fox"),
    pgettext_lazy("pacer", "Deer"),
    pgettext_lazy("pacer", "Hare"),
    pgettext_lazy("pacer", "Swift"),
    pgettext_lazy("pacer", "Falcon"),
)
"""One for each gap between pacers, so that no two in a race share a name."""


def pacer_name(rating: int) -> str:
    step = (rating - WEAKEST_PACER) // PACER_GAP
    return str(NAMES[min(max(step, 0), len(NAMES) - 1)])
