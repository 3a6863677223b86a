from datetime import datetime, timedelta
from typing import ClassVar

from django.db import models

SILENCE = timedelta(seconds=20)
"""A web process reports several times within this, so one that has not is gone."""


class ProcessKind(models.TextChoices):
    WEB = "web"
    WORKER = "worker"
    BEAT = "beat"


class MetricSampleQuerySet(models.QuerySet["MetricSample"]):
    def serving(self, now: datetime) -> "MetricSampleQuerySet":
        """The web processes that are up."""
        return self.filter(role=ProcessKind.WEB, has_stopped=False, taken_at__gte=now - SILENCE)


class MetricSample(models.Model):
    """The latest that one process has said of itself. The site's metrics are the sum of these."""

    process = models.CharField(max_length=32, primary_key=True, help_text="New at every start.")
    role = models.CharField(max_length=8, choices=ProcessKind)
    taken_at = models.DateTimeField()
    has_stopped = models.BooleanField(default=False)
    counts = models.JSONField(default=dict, help_text="Totals since the process started.")
    levels = models.JSONField(default=dict, help_text="What is so now, such as open sockets.")

    objects: ClassVar = MetricSampleQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.role} {self.process}"


class TaskFailure(models.Model):
    """The latest failure of a Celery task."""

    task = models.CharField(max_length=200, primary_key=True)
    failed_at = models.DateTimeField()
    error = models.CharField(max_length=200, help_text="The exception's class. Logs have the rest.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.task
