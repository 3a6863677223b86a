from celery import shared_task

from hub import clock
from hub.pacing import delete_in_batches
from hub.submissions.models import Submission


@shared_task
def clear_submissions() -> None:
    delete_in_batches(Submission.objects.filter(expires_at__lte=clock.now()))
