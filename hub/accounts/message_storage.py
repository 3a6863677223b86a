"""Django's storage for notices, in a cookie of this site's own."""

from django.contrib.messages.storage import cookie, fallback, session

from hub.accounts.cookies import cookie_name


class CookieStorage(cookie.CookieStorage):
    cookie_name = cookie_name("messages")


class MessageStorage(fallback.FallbackStorage):
    storage_classes = (CookieStorage, session.SessionStorage)
