from datetime import datetime
from typing import Annotated

from typing_extensions import TypedDict

from engine.shapes import About
from notifications.models import Device, Kind


class PushSwitches(TypedDict):
    turn: bool
    lowClock: bool
    challenge: bool
    round: Annotated[bool, About("An event's start, and each of its rounds.")]
    waiting: Annotated[bool, About("A `waitForAll` game that waits for the caller.")]


class MailSwitches(TypedDict):
    turn: Annotated[bool, About("A slow game's turn that stays unseen.")]
    deadline: Annotated[bool, About("A slow game's time is running out.")]


class PushedDevice(TypedDict):
    deviceId: str
    kind: Annotated[str, About(enum=Device.Type.values)]
    name: Annotated[str, About("A browser's make, or an app's `platform`.", example="apns")]
    language: Annotated[str, About(example="en")]
    addedAt: datetime
    isThisOne: Annotated[bool, About("The caller's session added it.")]


class NotificationSettings(TypedDict):
    push: PushSwitches
    mail: MailSwitches
    mailTo: Annotated[str | None, About("Null, and no mail is sent, until one is confirmed.")]
    webPushKey: Annotated[str, About("A browser's `applicationServerKey`.")]
    devices: list[PushedDevice]


class Looking(TypedDict):
    isHeeded: Annotated[
        bool,
        About("If false, nothing could be sent to the caller, so stop until the next screen."),
    ]


class PushedWords(TypedDict):
    """What a browser's service worker gets."""

    kind: str
    title: str
    body: str
    url: str
    tag: str
    language: str
    expiresAt: datetime


class AppPush(PushedWords):
    """What the host's own push service gets."""

    event: str
    playerId: str
    device: dict[str, str]
    gameId: str | None
    challengeId: str | None
    tournamentId: str | None


class ExportedDevice(TypedDict):
    name: str
    service: Annotated[str, About("The host of a browser's push service, or `app`.")]
    language: str
    addedAt: datetime


class ExportedNotification(TypedDict):
    kind: Annotated[str, About(enum=Kind.values)]
    about: Annotated[str, About("The id of a game, a challenge or a tournament.")]
    at: datetime | None


class ExportedGlance(TypedDict):
    gameId: str | None
    at: datetime


class ExportedNotifications(TypedDict):
    push: PushSwitches
    mail: MailSwitches
    mailLanguage: str | None
    devices: list[ExportedDevice]
    told: list[ExportedNotification]
    lastLooked: list[ExportedGlance]
