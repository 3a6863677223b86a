from django.db import models


class Submission(models.Model):
    """A form that was sent a moment ago, and its answer. It means nothing once it has expired."""

    key = models.CharField(max_length=64, primary_key=True)
    answer = models.BinaryField(null=True, help_text="Encrypted. Null while it is being made.")
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
