"""The inbox's reply. The events app fills in its last key."""

from common.openapi.shapes import choice, flag, list_of, moment, record, text, whole
from matches.schema import shapes

_STATES = ("entered", "starting", "playing", "waiting", "paused")
_FINAL_STATES = ("out", "removed", "finished", "cancelled")
_EVENT_NEWS = record(
    tournamentId=text("t7Hq2wRb"),
    name=text("Friday Swiss"),
    state=choice([*_STATES, *_FINAL_STATES]).like("playing"),
    message=text("Round 2 of 4: your game is on.", "For people. The time at `startsAt` ends it."),
    startsAt=moment("Of the event, or of its next round.").usually_null,
    noticeId=text("7-out-1767225600", "Only of news that may be dismissed.").usually_null,
    game=record(
        gameId=shapes.GAME_ID,
        number=whole(1, "In its match."),
        hasMoved=flag(False, "Whether the caller has."),
        otherGameIds=list_of(shapes.GAME_ID, "The caller's other games in play."),
    ).or_null,
)
INBOX = record(
    challenges=list_of(shapes.CHALLENGE),
    games=list_of(shapes.GAME_SUMMARY),
    tournaments=list_of(_EVENT_NEWS, "What is next in up to five of the caller's events."),
)
