"""Reads the settings that can be wrong, and says which one is."""

import re
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from hub.config.languages import UnknownLanguage, language_code

env = environ.Env()


def cluster_urls() -> tuple[str, str]:
    """Return the addresses of PostgreSQL and Redis: both, or two empty strings."""
    database, redis = env.str("DATABASE_URL", ""), env.str("REDIS_URL", "")
    if bool(database) != bool(redis):
        given, missing = (
            ("DATABASE_URL", "REDIS_URL") if database else ("REDIS_URL", "DATABASE_URL")
        )
        raise ImproperlyConfigured(f"{given} is set but {missing} is not. Set both, or neither.")
    if database and not database.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://.")
    if redis and not redis.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis:// or rediss://.")
    return database, redis


def postgres(url: str) -> dict[str, Any]:
    database: dict[str, Any] = env.db_url_config(url)
    database["ENGINE"] = "hub.config.postgresql"
    database["OPTIONS"] = {
        # Otherwise a server that vanishes without a word is waited on for a quarter of an hour.
        "connect_timeout": 3,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "tcp_user_timeout": 10_000,
        **database.get("OPTIONS", {}),
        # The pool doubles its wait after each failed try, for as long as `reconnect_timeout`.
        "pool": {"min_size": 2, "max_size": 16, "timeout": 5, "reconnect_timeout": 1},
    }
    return database


def public_url() -> str:
    url: str = env.str("FIRESIDE_PUBLIC_URL", "").rstrip("/").lower()
    if url and not (re.fullmatch(r"https?://[\w.:\[\]-]+", url) and urlsplit(url).hostname):
        raise ImproperlyConfigured(
            f"FIRESIDE_PUBLIC_URL is {url!r}; write it like https://puzzles.example.org."
        )
    return url


def games(default: str) -> list[str]:
    packages = [name.strip() for name in (env.str("FIRESIDE_GAMES", "") or default).split(",")]
    for package in packages:
        if not _has_game(package):
            raise ImproperlyConfigured(
                f"FIRESIDE_GAMES names {package!r}, which is no installed package with a game.py."
            )
        if packages.count(package) > 1:
            raise ImproperlyConfigured(f"FIRESIDE_GAMES names {package!r} twice.")
    return packages


def _has_game(package: str) -> bool:
    try:
        return find_spec(f"{package}.game") is not None
    except (ImportError, ValueError):
        return False


def language(default: str) -> str:
    try:
        return language_code(env.str("FIRESIDE_LANGUAGE", "") or default)
    except UnknownLanguage as error:
        raise ImproperlyConfigured(f"FIRESIDE_LANGUAGE: {error}") from error


def hourly_limit(name: str, default: int) -> int:
    text: str = env.str(name, str(default))
    if not re.fullmatch(r"[1-9][0-9]*", text):
        raise ImproperlyConfigured(f"{name} is {text!r}; it must be a whole number above 0.")
    return int(text)


def switch(name: str) -> bool:
    text: str = env.str(name, "").lower()
    if text not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise ImproperlyConfigured(f"{name} is {text!r}; it must be true or false.")
    return text in ("1", "true", "yes", "on")


def email(site_url: str) -> dict[str, Any]:
    """Django's mail settings. Without EMAIL_URL nothing is sent."""
    url: str = env.str("EMAIL_URL", "")
    if not url:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    if not site_url:
        # Otherwise a forged Host header would choose where a reset link points.
        raise ImproperlyConfigured("EMAIL_URL is set, so FIRESIDE_PUBLIC_URL must be too.")
    if urlsplit(url).scheme not in env.EMAIL_SCHEMES:
        raise ImproperlyConfigured("EMAIL_URL must start with smtp://, smtp+tls:// or smtp+ssl://.")
    sender = env.str("FIRESIDE_EMAIL_FROM", f"fireside@{urlsplit(site_url).hostname}")
    return {**env.email_url_config(url), "DEFAULT_FROM_EMAIL": sender, "EMAIL_TIMEOUT": 10}
