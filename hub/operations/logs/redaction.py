"""Takes secrets out of text that is bound for the log, whoever wrote it."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote, urlsplit

from django.conf import settings

HIDDEN = "[hidden]"
SHORTEST_SECRET = 6
"""A shorter one is hidden only in an address or after its name, or it would blot out the log."""

_SLASH = r"(?:/|%2F)"  # An address may be quoted inside another, as the page to go on to.
_WORDS = "password|passwd|secret|token|sessionid|session_key|fireside_guest|fireside_session"
_NAME = rf"[\w-]*(?:{_WORDS})[\w-]{{0,20}}"
_VALUE = r"""(?:b?"[^"\n]*"|b?'[^'\n]*'|[^\s;&,)}]+)"""

# In each, the first group stays and the rest goes.
PATTERNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in [
        r"(://[^\s/:@]*:)[^\s/]*(?=@)",
        r"""(\b(?:http_|set-)?(?:cookie|authorization)["']?\s*[:=,]\s*)(?=\S)[^\n]+""",
        rf"""((?<![\w-]){_NAME}["']?(?:=|(?<=["']):\s*\[?)){_VALUE}""",
        rf"({_SLASH}(?:reset{_SLASH}key|confirm-email){_SLASH})[^\s/'\"]+",
        rf"({_SLASH}(?:races|rooms){_SLASH})[a-z0-9]{{6}}(?![\w.-])",
        r"(^|%2F|[^0-9a-z])[0-9a-f]{24}(?![0-9a-z])",  # What `hub.tokens` makes.
        # PostgreSQL quotes the row that it refuses, with its password hash or session key.
        r"(Failing row contains |Key \([^)\n]*\)=)\([^\n]*\)",
    ]
]


class Redactor:
    def __init__(self, secrets: Iterable[str]) -> None:
        long_enough = {secret for secret in secrets if len(secret) >= SHORTEST_SECRET}
        self._secrets = sorted(long_enough, key=len, reverse=True)

    def __call__(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        for pattern in PATTERNS:
            text = pattern.sub(rf"\1{HIDDEN}", text)
        return text


def secrets_in_settings() -> Iterator[str]:
    yield from (settings.SECRET_KEY, settings.FIRESIDE_METRICS_TOKEN)
    yield settings.EMAIL_HOST_PASSWORD or ""
    yield str(settings.DATABASES["default"].get("PASSWORD") or "")
    for url in (settings.DATABASE_URL, settings.REDIS_URL):
        password = urlsplit(url).password or ""
        yield from (password, unquote(password))
