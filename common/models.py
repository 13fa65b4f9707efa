from django.db import models
from django.utils import timezone

from common.db.ids import ID_LENGTH, new_id


class PublicModel(models.Model):
    """A row whose id is shown to the world, and so must say nothing and be hard to guess."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)

    class Meta:
        abstract = True


class Pushable(models.Model):
    """A row that the courier may owe an agent a push for."""

    push_due_at = models.DateTimeField(null=True, help_text="A courier's lease keeps it ahead.")
    push_holder = models.CharField(max_length=ID_LENGTH, blank=True)
    push_tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True


class Heartbeat(models.Model):
    """When a kind of process was last known to be alive."""

    name = models.CharField(primary_key=True, max_length=32)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.name} at {self.at}"


class Submission(models.Model):
    """A form that a browser sent. The row alone says neither who sent it nor what it held."""

    digest = models.CharField(primary_key=True, max_length=64)
    at = models.DateTimeField(help_text="When it arrived, and then when it was answered.")
    reply = models.BinaryField(null=True, help_text="Encrypted. Null until it is answered.")
    is_result = models.BooleanField(
        default=False, help_text="Its reply was a page of what it did, which can be reloaded."
    )

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["is_result", "at"], name="submissions_by_age")]

    def __str__(self) -> str:
        return f"A form sent at {self.at}"


class Letter(models.Model):
    """Mail that is still to be sent."""

    to = models.TextField()
    sealed = models.TextField(help_text="The message, encrypted.")
    due_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    tries = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A letter due at {self.due_at}"
