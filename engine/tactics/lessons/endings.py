"""How a game is won."""

from engine.lesson import Lesson, Task
from engine.phrases import gettext_noop as _
from engine.tactics.lessons.parts import enemy, opening
from engine.tactics.notation import short_move

DOMINATION = Lesson(
    slug="domination",
    title=_("Domination"),
    summary=_("Win by holding nodes"),
    intro=_(
        "Begin three turns in a row with three nodes or more, and you win. You have begun two."
        " Drop below three nodes, and the count starts again."
    ),
    lead_up=opening(
        "blade-1 C3",
        "blade-2 A8, phantom F7",
        "blade-1 C6, blade-2 F3",
        "phantom H7, blade-1 F6",
        "blade-2 H3, phantom E3",
        "blade-1 F5, pass",
        "anchor D3",
    ),
    tasks=(
        Task(
            goal=_("An enemy blade is heading for F3. Keep three nodes through one more turn."),
            hint=_("Standing on the node won't save it. Which of your pieces can reach F5?"),
            praise=_("Three turns with three nodes: you win by domination."),
            miss=_("The enemy broke your hold, and your count is back to 0. Deal with the raider."),
            answer=short_move("phantom F5"),
            reached=lambda attempt: attempt.is_won,
            reply=enemy("blade-1 F3", "anchor F6"),
        ),
    ),
)

CHECKMATE = Lesson(
    slug="checkmate",
    title=_("Checkmate"),
    summary=_("Take the nexus"),
    intro=_(
        "Capture the enemy nexus and you win at once. Nobody calls check. Nothing unseen may strike"
        " that blow, so phantoms and mines can't."
    ),
    lead_up=opening(
        "blade-2 F4",
        "anchor D6, pass",
        "blade-2 E4, phantom G3",
        "anchor C6, pass",
        "blade-2 E5, phantom G5",
        "blade-2 A8, pass",
        "phantom G7, blade-1 C3",
        "anchor B5, pass",
    ),
    tasks=(
        Task(
            goal=_("The enemy has left its nexus open. Win the game."),
            hint=_("The nexus is on E8. Your phantom may not take it, but look down the E file."),
            praise=_(
                "Checkmate! You also win by capturing all the other pieces, or by having the higher"
                " score after turn 40."
            ),
            miss=_("The nexus is still standing, on E8."),
            answer=short_move("blade-2 E8"),
            reached=lambda attempt: attempt.is_won,
        ),
    ),
)
