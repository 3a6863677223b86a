"""How passwords are stored. Every hash is made on a thread that gives way to pages and sockets."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.contrib.auth.hashers import Argon2PasswordHasher, PBKDF2PasswordHasher

HASHES_AT_ONCE = 2
"""Each takes a core and 19 MiB."""
NICENESS = 8


def _give_way() -> None:
    if sys.platform == "linux":  # Elsewhere this would slow the whole process.
        os.nice(NICENESS)


_threads = ThreadPoolExecutor(HASHES_AT_ONCE, "hashes", _give_way)


class Argon2idHasher(Argon2PasswordHasher):
    """At the parameters of OWASP's Password Storage Cheat Sheet. Django's own take 100 MiB."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _threads.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _threads.submit(super().verify, password, encoded).result()


class PBKDF2Hasher(PBKDF2PasswordHasher):
    """What version 0.1.0 stored. It verifies by encoding."""

    def encode(self, *arguments: Any, **keywords: Any) -> str:
        return _threads.submit(super().encode, *arguments, **keywords).result()
