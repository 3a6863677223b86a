import secrets


def new_token() -> str:
    """A name for use in links, which says nothing about its neighbours and cannot be guessed."""
    return secrets.token_hex(12)
