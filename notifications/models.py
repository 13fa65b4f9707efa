from django.db import models
from django.utils import timezone

from accounts.models import Player
from common.db.ids import ID_LENGTH
from common.models import PublicModel


class Kind(models.TextChoices):
    TURN = "turn"
    LOW_CLOCK = "lowClock"
    CHALLENGE = "challenge"
    EVENT_START = "eventStart"
    ROUND = "round"
    WAITING = "waiting"
    TURN_MAIL = "turnMail"
    DEADLINE_MAIL = "deadlineMail"


MAIL_KINDS = (Kind.TURN_MAIL, Kind.DEADLINE_MAIL)
BEFORE_ANY_TURN = -1
"""The occasion of a turn's mail that tells of a game which waits for its player to come."""


class Preferences(models.Model):
    """A player who has no row gets every kind, in English."""

    player = models.OneToOneField(
        Player, on_delete=models.CASCADE, primary_key=True, related_name="+"
    )
    switched_off = models.JSONField(default=list, help_text="Kinds.")
    language = models.CharField(max_length=16, blank=True, help_text="Of their mail.")
    mailed_at = models.DateTimeField(null=True)
    mail_lease = models.DateTimeField(
        default=timezone.now, help_text="A worker that is mailing them keeps it ahead."
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Preferences of {self.pk}"


class Device(PublicModel):
    """A browser or an app that is pushed to, for as long as its session is its player's."""

    class Type(models.TextChoices):
        BROWSER = "browser"
        APP = "app"

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="devices")
    session_key = models.CharField(max_length=40, db_index=True)
    type = models.CharField(max_length=8, choices=Type)
    name = models.CharField(max_length=40, help_text="A browser's make, or an app's platform.")
    address = models.TextField(help_text="A browser's endpoint, or an app's token.")
    address_digest = models.CharField(max_length=64, unique=True)
    keys = models.JSONField(default=dict, help_text="What a browser's pushes are encrypted for.")
    language = models.CharField(max_length=16)
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.name} of {self.player_id}"


class Glance(models.Model):
    """When a player last had one of their games in front of them, or any other part of the site."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    game_id = models.CharField(max_length=ID_LENGTH, blank=True)
    seen_at = models.DateTimeField()
    until = models.DateTimeField(help_text="They are taken to be looking until then.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "game_id"], name="one_glance")]

    def __str__(self) -> str:
        return f"{self.player_id} at {self.seen_at}"


class Notification(models.Model):
    """Something that a player may have to be told. It holds no words, which would go stale."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    about = models.CharField(max_length=ID_LENGTH, help_text="A game, a challenge or an event.")
    occasion = models.BigIntegerField(
        help_text="The number of a turn or of a Notice. A later one takes this row over."
    )
    began_at = models.DateTimeField()
    awaited_since = models.DateTimeField(
        null=True, help_text="Its seat's, which changes with each action of a turn."
    )
    due_at = models.DateTimeField(null=True, help_text="Null once it is told, or needn't be.")
    told_at = models.DateTimeField(null=True)
    tries = models.PositiveIntegerField(default=0, help_text="At mailing it.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "about", "kind"], name="one_notification")
        ]
        indexes = [
            models.Index(
                fields=["due_at"],
                condition=models.Q(due_at__isnull=False),
                name="notifications_due",
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} of {self.about} for {self.player_id}"

    @property
    def if_pending(self) -> "models.QuerySet[Notification]":
        """Its row, unless another worker has dealt with it or a later occasion has taken it."""
        return Notification.objects.filter(pk=self.pk, occasion=self.occasion, due_at__isnull=False)


class Push(PublicModel):
    """A notification that one device has yet to get."""

    # Unchecked, or a sweep that added a push could fail a sign-out. The pusher drops orphans.
    notification = models.ForeignKey(Notification, models.CASCADE, "pushes", db_constraint=False)
    device = models.ForeignKey(Device, models.CASCADE, "pushes", db_constraint=False)
    occasion = models.BigIntegerField()
    recipient = models.CharField(max_length=ID_LENGTH, help_text="Whose share it takes.")
    service = models.TextField(help_text="The host that it goes to.")
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    holder = models.CharField(max_length=ID_LENGTH, blank=True)
    tries = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Push to {self.device_id}"
