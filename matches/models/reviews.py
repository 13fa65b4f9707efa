from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from matches.models.games import Game


class ReviewQuerySet(models.QuerySet["Review"]):
    def awaited(self) -> "ReviewQuerySet":
        return self.exclude(share="")


class Review(models.Model):
    """It holds all its progress, so any worker can take its next step."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        WORKING = "working"
        READY = "ready"
        FAILED = "failed"

    game = models.OneToOneField(Game, on_delete=models.PROTECT, primary_key=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.QUEUED)
    findings = models.JSONField(default=list, help_text=_("Of the actions that are done."))
    is_suspect = models.BooleanField(
        default=False, help_text=_("The next action has had its first look, and needs another.")
    )
    steps = models.PositiveIntegerField(default=0, help_text=_("Stored so far."))
    tries = models.PositiveSmallIntegerField(default=0, help_text=_("At its next step."))
    share = models.CharField(
        max_length=64, blank=True, help_text=_("A digest of who waits for it. Empty once it ends.")
    )
    asked_at = models.DateTimeField(default=timezone.now)
    served_at = models.DateTimeField(default=timezone.now)

    objects = ReviewQuerySet.as_manager()

    class Meta:
        default_permissions = []
        indexes = [
            models.Index(
                fields=["share", "asked_at"], condition=~models.Q(share=""), name="awaited_reviews"
            )
        ]

    def __str__(self) -> str:
        return f"Review of {self.pk}"
