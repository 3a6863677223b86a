from django.db import models


class Move(models.Model):
    room = models.CharField(max_length=16)
    racer = models.CharField(max_length=16)
    move = models.TextField()

    def __str__(self) -> str:
        return str(self.move)
