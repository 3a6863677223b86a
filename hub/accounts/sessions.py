from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # The key comes straight from a cookie, and PostgreSQL raises on a NUL in a query.
        super().__init__(session_key if session_key and session_key.isalnum() else None)
