from typing import Any, ClassVar

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models.functions import Upper
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

import engine
from accounts import names
from accounts.colours import random_colours
from common.models import PublicModel, Pushable
from toolkit.shapes import PlayerCard


class PlayerManager(BaseUserManager["Player"]):
    def named(self, name: str) -> "models.QuerySet[Player]":
        return self.filter(name_key=names.name_key(name))

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_user(
        self, username: str, email: str = "", password: str | None = None, **fields: Any
    ) -> "Player":
        player = self.model(username=username, email=self.normalize_email(email), **fields)
        player.set_password(password)
        player.save(force_insert=True, using=self._db)
        return player

    def create_superuser(
        self, username: str, email: str = "", password: str | None = None
    ) -> "Player":
        return self.create_user(username, email, password, is_staff=True, is_superuser=True)


class Player(PublicModel, AbstractBaseUser, PermissionsMixin):
    """Whoever can hold a seat. Only a person can sign in; a guest is known by their session."""

    class Kind(models.TextChoices):
        PERSON = "person", _("person")
        GUEST = "guest", _("guest")
        AGENT = "agent", _("agent")
        BOT = "bot", _("house bot")

    HUMAN_KINDS = (Kind.PERSON, Kind.GUEST)

    username = models.CharField(
        _("name"), max_length=names.MAX_CODE_POINTS, unique=True, validators=[names.validate_name]
    )
    name_key = models.TextField(unique=True, editable=False)
    nickname = models.CharField(
        _("nickname"),
        max_length=names.MAX_CODE_POINTS,
        blank=True,
        editable=False,
        help_text=_("What a guest in an event is called. It is unique only within that event."),
    )
    made_for_event = models.CharField(
        max_length=32, blank=True, editable=False, help_text=_("Whose entry code made this player.")
    )
    times_let_back = models.PositiveIntegerField(
        default=0, editable=False, help_text=_("Each time ends a guest's earlier sessions.")
    )
    email = models.EmailField(_("e-mail"), blank=True, db_index=True)
    kind = models.CharField(_("kind"), max_length=8, choices=Kind, default=Kind.PERSON)
    bot_level = models.CharField(max_length=16, blank=True)
    colours = models.JSONField(_("colours"), default=random_colours, editable=False)
    owner = models.ForeignKey(
        "self", null=True, blank=True, on_delete=models.PROTECT, related_name="agents"
    )
    address_hash = models.CharField(
        max_length=64, blank=True, db_index=True, help_text=_("Of the address it registered from.")
    )
    merged_into = models.ForeignKey(
        "self", null=True, blank=True, on_delete=models.PROTECT, related_name="merged_players"
    )
    suspended_until = models.DateTimeField(_("suspended until"), null=True, editable=False)
    suspension_reason = models.CharField(max_length=200, blank=True, editable=False)
    shows_online = models.BooleanField(
        default=True, db_default=True, editable=False, help_text=_("Others see when they are here.")
    )
    online_at = models.DateTimeField(null=True, editable=False)
    is_demo = models.BooleanField(_("demo"), default=False)
    is_active = models.BooleanField(_("active"), default=True)
    is_staff = models.BooleanField(_("staff"), default=False)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now, db_index=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["bot_level"],
                # Rehearsals field many of one level, which are marked as demo.
                condition=~models.Q(bot_level="") & models.Q(is_demo=False),
                name="one_bot_per_level",
            )
        ]
        indexes = [
            # allauth finds who is signing in by this.
            models.Index(Upper("username"), name="names_in_any_case"),
            models.Index(fields=["kind", "date_joined"], name="players_by_kind"),
            models.Index(
                fields=["made_for_event", "date_joined"],
                condition=~models.Q(made_for_event=""),
                name="made_for_events",
            ),
            models.Index(fields=["date_joined"], condition=models.Q(is_staff=True), name="staff"),
            models.Index(
                fields=["date_joined"], condition=models.Q(is_demo=True), name="demo_players"
            ),
            models.Index(
                fields=["date_joined"], condition=models.Q(is_active=False), name="closed_players"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **options: Any) -> None:
        self.username = self.normalize_username(self.username)
        self.name_key = names.name_key(self.username)
        super().save(*args, **options)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return names.normalised(username)

    @property
    def name(self) -> str:
        return self.nickname or self.username

    @property
    def only_event_id(self) -> str:
        """The one event in which they may play, until they are claimed or sign up; or nothing."""
        return "" if self.owner_id else self.made_for_event

    @property
    def is_person(self) -> bool:
        return self.kind == self.Kind.PERSON

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    @property
    def is_human(self) -> bool:
        return self.kind in self.HUMAN_KINDS

    @property
    def is_agent(self) -> bool:
        return self.kind == self.Kind.AGENT

    @property
    def has_callback(self) -> bool:
        return self.is_agent and hasattr(self, "agent") and bool(self.agent.callback_url)

    @property
    def topic(self) -> str:
        """Announced when a turn or a notice awaits this player."""
        return f"player:{self.pk}"

    @property
    def revoked_topic(self) -> str:
        """Announced when a key or a session of theirs has ended, so that their streams end too."""
        return f"revoked:{self.pk}"

    @property
    def controller_id(self) -> str:
        """Equal for a person and their agents."""
        return self.owner_id or self.pk

    @property
    def is_bot(self) -> bool:
        return self.kind == self.Kind.BOT

    @property
    def is_level(self) -> bool:
        """One of the house bots whose strength is fixed and measured."""
        return self.bot_level in engine.LEVELS

    def as_json(self) -> PlayerCard:
        return {"playerId": self.pk, "name": self.name, "kind": self.kind, "colours": self.colours}


class FormerName(models.Model):
    """Staff see it, so that a new name doesn't shake off a report."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=names.MAX_CODE_POINTS)
    until = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class GuestClaim(models.Model):
    """A guest whose games go to this account when it next signs in, on whatever device."""

    account = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="guest_claims", db_index=False
    )
    guest = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["account", "guest"], name="one_guest_claim")]

    def __str__(self) -> str:
        return f"{self.guest_id} for {self.account_id}"


class Tie(models.Model):
    """What one player has chosen to be to another, who is not told."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "other"], name="one_%(class)s_each"),
            models.CheckConstraint(
                condition=~models.Q(player=models.F("other")), name="no_%(class)s_of_oneself"
            ),
        ]


class Follow(Tie):
    def __str__(self) -> str:
        return f"{self.player_id} follows {self.other_id}"


class Block(Tie):
    def __str__(self) -> str:
        return f"{self.player_id} blocks {self.other_id}"


class Agent(models.Model):
    """What an agent has beyond being a player."""

    class PushFormat(models.TextChoices):
        LIST = "list", _("one list of moves")
        GROUPED = "grouped", _("moves grouped by type")
        TEXT = "text", _("plain text, for a language model")

    player = models.OneToOneField(Player, on_delete=models.PROTECT, primary_key=True)
    key_hash = models.CharField(max_length=64, blank=True, db_index=True, editable=False)
    webhook_secret = models.CharField(max_length=64, blank=True, editable=False)
    callback_url = models.TextField(_("callback"), blank=True)
    callback_token = models.TextField(blank=True, editable=False)
    push_format = models.CharField(max_length=8, choices=PushFormat, default=PushFormat.LIST)
    daily_limit = models.PositiveIntegerField(default=0, help_text=_("Of its owner's credits."))
    games = models.JSONField(default=list, help_text=_("The games it plays; empty means all."))
    picks = models.JSONField(default=dict, help_text=_("Its own options, each set once."))
    inherited_picks = models.JSONField(
        default=list, help_text=_("The keys of those that this version may still choose afresh.")
    )
    version = models.TextField(_("version"), blank=True)
    model = models.TextField(_("model"), blank=True)
    description = models.TextField(_("description"), blank=True)
    homepage = models.TextField(_("homepage"), blank=True)
    reason_live = models.BooleanField(
        default=False, help_text=_("Spectators read its reasoning during a game.")
    )
    map_bans = models.JSONField(default=list, help_text=_("The maps it would ban, worst first."))
    auto_join = models.BooleanField(default=True)
    accept_challenges = models.BooleanField(default=False)
    max_games = models.PositiveSmallIntegerField(default=10)
    last_reachable_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return self.player.name

    def plays(self, game_name: str) -> bool:
        return not self.games or game_name in self.games


class Notice(Pushable):
    """News for a player, which it polls for or is pushed."""

    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="notices", db_index=False
    )
    event = models.CharField(max_length=32)
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    serial = models.BigIntegerField(
        null=True, help_text=_("Given when first polled, so it follows the order of commits.")
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["push_due_at"],
                condition=models.Q(push_due_at__isnull=False),
                name="notices_to_push",
            ),
            models.Index(fields=["player", "created_at"], name="latest_notices"),
        ]

    def __str__(self) -> str:
        return f"{self.event} for {self.player_id}"
