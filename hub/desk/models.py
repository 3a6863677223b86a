from django.db import models


class Desk(models.Model):
    """Has no table. Django files every permission under a model, and the desk's belong to none."""

    class Meta:
        managed = False
        default_permissions = ()

    def __str__(self) -> str:
        return "The desk"
