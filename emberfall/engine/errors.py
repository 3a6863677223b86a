"""The engine's refusals. Each message is a sentence that may be shown to a person."""


class Refused(Exception):
    """The rules do not allow what was asked."""


class Malformed(Exception):
    """Text does not describe a field or a game."""
