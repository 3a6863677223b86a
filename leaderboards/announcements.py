"""Tells every process's open leaderboard pages that something has changed."""

from django.db import transaction

from hub.live.pubsub import pubsub

TOPIC = "leaderboards"


def announce_change(subject: str | None = None) -> None:
    """Give a track's key or a circle's topic, if the change is to that one's pages alone."""
    transaction.on_commit(lambda: pubsub.publish_from_thread(TOPIC, subject))
