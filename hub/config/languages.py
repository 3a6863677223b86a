"""The one language that a site speaks."""

import re

from django.conf.global_settings import LANGUAGES


class UnknownLanguage(ValueError):
    pass


def language_code(text: str) -> str:
    """Spell a language as Django does. It must be one whose dates and forms Django can write."""
    code = text.lower().replace("_", "-")
    is_known = {code, code.partition("-")[0]} & dict(LANGUAGES).keys()
    if not (is_known and re.fullmatch(r"[a-z]+(-[a-z0-9]+)?", code)):
        raise UnknownLanguage(f"{text!r} is not one of Django's languages, such as de or pt-br.")
    return code
