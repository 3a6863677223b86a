"""How passwords are stored."""

from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2idHasher(Argon2PasswordHasher):
    """At the parameters of OWASP's Password Storage Cheat Sheet. Django's own take 100 MiB."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
