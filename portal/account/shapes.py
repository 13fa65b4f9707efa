"""An export. Its parts are those of `accounts.lifecycle.exporters`."""

from datetime import datetime
from typing import Any, NotRequired

from typing_extensions import TypedDict

from accounts.shapes import Me
from gateway.shapes import LoggedDelivery, OwnAgentProfile
from matches.phrases import SaidPhrase
from matches.shapes import GameSummary
from toolkit.shapes import Replay, Turn
from wallet.shapes import PurchaseLine, RequestedRefund, WalletLine, WalletSummary


class ExportedAccount(Me):
    lastSignedInAt: datetime | None
    emailAddresses: list[Any]
    linkedLogins: list[Any]
    formerNames: list[str]
    mergedAccounts: list[str]


class ExportedGame(GameSummary):
    replay: NotRequired[Replay]
    turn: NotRequired[Turn]


class ExportedPurchase(PurchaseLine):
    refundRequests: list[RequestedRefund]


class ExportedPlayer(TypedDict):
    account: ExportedAccount
    agent: NotRequired[OwnAgentProfile]
    deliveries: NotRequired[list[LoggedDelivery]]
    games: list[ExportedGame]
    commentary: list[dict[str, Any]]
    phrases: list[SaidPhrase]
    friends: dict[str, Any]
    activeDays: NotRequired[list[str]]
    wallet: NotRequired[WalletSummary]
    credits: NotRequired[list[WalletLine]]
    purchases: NotRequired[list[ExportedPurchase]]
    buying: NotRequired[dict[str, Any]]
    tournaments: list[dict[str, Any]]
    tournamentsWatched: NotRequired[list[str]]
    tournamentsHosted: list[dict[str, Any]]
    announcements: list[dict[str, Any]]
    ratings: list[dict[str, Any]]
    ratingChanges: list[dict[str, Any]]
    puzzleRating: NotRequired[dict[str, int]]
    puzzles: list[dict[str, Any]]
    exams: NotRequired[list[dict[str, Any]]]
    notifications: NotRequired[dict[str, Any]]
    flags: list[dict[str, Any]]
    sanctions: list[dict[str, Any]]
    reports: list[dict[str, Any]]


class Export(ExportedPlayer):
    exportedAt: datetime
    agents: list[ExportedPlayer]
