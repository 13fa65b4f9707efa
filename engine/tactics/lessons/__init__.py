"""Tactics' guided first game. The learner's pieces start on ranks 1 and 2."""

from engine.tactics.lessons import basics, endings, tricks

LESSONS = (
    basics.SHOP,
    basics.ACTIONS,
    basics.CAPTURE,
    basics.HIGH_GROUND,
    basics.TELEPORTERS,
    tricks.FOG,
    tricks.MINES,
    tricks.OVERCLOCK,
    tricks.LOCKDOWN,
    endings.DOMINATION,
    endings.CHECKMATE,
)
