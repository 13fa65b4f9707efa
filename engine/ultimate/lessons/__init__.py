"""Ultimate's guided first game. The learner is Cross, and the opponent is Ring."""

from engine.ultimate.lessons import basics, spectacle, tactical, utility

LESSONS = (
    basics.CLAIM,
    basics.LINE,
    tactical.OVERWRITE,
    tactical.MIRROR,
    tactical.PUSH,
    tactical.SANDWICH,
    tactical.BAIT,
    utility.ANCHOR,
    utility.PLACEMENT,
    utility.DICTATOR,
    spectacle.NUKE,
    utility.EMP,
    spectacle.GRAVITY,
    basics.ENDING,
)
