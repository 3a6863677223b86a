from celery import shared_task

from hub import clock
from hub.submissions.models import Submission


@shared_task
def clear_submissions() -> None:
    Submission.objects.filter(expires_at__lte=clock.now()).delete()
