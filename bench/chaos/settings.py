"""Production settings with a clock that can be moved, and sign-ups that cost no time."""

from tests.shifted_settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
