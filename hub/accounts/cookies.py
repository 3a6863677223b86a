"""Names for this site's cookies. A browser shares cookies among all the ports of a host."""

from django.conf import settings
from django.utils.crypto import salted_hmac


def cookie_name(purpose: str, secret: str | None = None) -> str:
    """The name follows from the secret, which a cluster's processes and a restored backup share.

    So another site, or this one started with the wrong secret, never touches the cookie.
    """
    secret = secret or settings.SECRET_KEY
    tag = salted_hmac("fireside.cookie-names", "", secret, algorithm="sha256").hexdigest()[:10]
    return f"fireside_{purpose}_{tag}"
