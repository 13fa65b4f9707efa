"""An export. Its parts are those of `accounts.lifecycle.exporters`."""

from datetime import datetime
from typing import NotRequired

from typing_extensions import TypedDict

from accounts.shapes import Email, Me
from exams.shapes import ExportedExam
from fairplay.shapes import ExportedFlag, ExportedReport, ExportedSanction
from gateway.shapes import LoggedDelivery, OwnAgentProfile
from matches.phrases import SaidPhrase
from matches.shapes import ExportedCommentary, ExportedGame
from notifications.shapes import ExportedNotifications
from portal.friends.lifecycle import ExportedFriends
from puzzles.shapes import ExportedAttempt, ExportedPuzzleRating
from ratings.shapes import ExportedRating, ExportedRatingChange
from tournaments.lifecycle import ExportedAnnouncement, ExportedEntry, ExportedTournament
from wallet.shapes import ExportedBuying, ExportedPurchase, WalletLine, WalletSummary


class ExportedAddress(TypedDict):
    email: Email
    verified: bool


class ExportedLogin(TypedDict):
    provider: str
    uid: str


class ExportedAccount(Me):
    lastSignedInAt: datetime | None
    emailAddresses: list[ExportedAddress]
    linkedLogins: list[ExportedLogin]
    formerNames: list[str]
    mergedAccounts: list[str]


class ExportedPlayer(TypedDict):
    account: ExportedAccount
    agent: NotRequired[OwnAgentProfile]
    deliveries: NotRequired[list[LoggedDelivery]]
    games: list[ExportedGame]
    commentary: list[ExportedCommentary]
    phrases: list[SaidPhrase]
    friends: ExportedFriends
    activeDays: NotRequired[list[str]]
    wallet: NotRequired[WalletSummary]
    credits: NotRequired[list[WalletLine]]
    purchases: NotRequired[list[ExportedPurchase]]
    buying: NotRequired[ExportedBuying]
    tournaments: list[ExportedEntry]
    tournamentsWatched: NotRequired[list[str]]
    tournamentsHosted: list[ExportedTournament]
    announcements: list[ExportedAnnouncement]
    ratings: list[ExportedRating]
    ratingChanges: list[ExportedRatingChange]
    puzzleRating: NotRequired[ExportedPuzzleRating]
    puzzles: list[ExportedAttempt]
    exams: NotRequired[list[ExportedExam]]
    notifications: NotRequired[ExportedNotifications]
    flags: list[ExportedFlag]
    sanctions: list[ExportedSanction]
    reports: list[ExportedReport]


class Export(ExportedPlayer):
    exportedAt: datetime
    agents: list[ExportedPlayer]
