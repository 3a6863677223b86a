class Malformed(Exception):
    """Text does not describe a field or a game. The message says why."""
