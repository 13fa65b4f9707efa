"""Flags, sanctions and reports in an account's export."""

from datetime import datetime
from typing import Annotated

from typing_extensions import TypedDict

from engine.shapes import USUALLY_NULL, About
from fairplay.models import Flag, Report, Sanction
from toolkit.shapes import GameId, PlayerId


class ExportedFlag(TypedDict):
    rule: Annotated[str, About(enum=Flag.Rule.values)]
    status: Annotated[str, About(enum=Flag.Status.values)]
    raisedAt: datetime
    matchIds: list[str]


class ExportedSanction(TypedDict):
    kind: Annotated[str, About(enum=Sanction.Kind.values)]
    reason: str
    imposedAt: datetime
    until: datetime | None
    oldName: Annotated[str | None, USUALLY_NULL]
    undoneAt: Annotated[datetime | None, USUALLY_NULL]


class ExportedReport(TypedDict):
    gameId: GameId | None
    playerId: PlayerId | None
    reason: Annotated[str | None, About(enum=[*Report.Reason.values, None])]
    text: str
    madeAt: datetime
    open: bool
