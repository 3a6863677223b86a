import logging

from celery import current_app
from kombu.exceptions import OperationalError as BrokerFailure
from redis import RedisError

logger = logging.getLogger(__name__)


def wake_worker(task: str, *arguments: str) -> None:
    """Queue work that beat would come round to anyway, so that a broker's failure loses nothing."""
    try:
        current_app.send_task(task, arguments, retry=False)
    except (BrokerFailure, RedisError) as error:
        logger.warning("%s could not be queued, and is left to beat: %s", task, error)
