"""What counts as a name that others can read."""

JOINER = "\u200d"  # Invisible, but part of many emoji and some scripts.
FILLERS = frozenset("\u115f\u1160\u3164\uffa0")  # Hangul letters that are drawn as nothing.


def is_legible(name: str) -> bool:
    shown = name.replace(JOINER, "")
    return bool(shown.strip()) and shown.isprintable() and FILLERS.isdisjoint(shown)
