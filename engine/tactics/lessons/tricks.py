"""What is hidden, and the actions that move no piece."""

from engine.lesson import OPPONENT, Attempt, Lesson, Task
from engine.phrases import gettext_noop as _
from engine.tactics.lessons.parts import BLADE, captures, enemy, opening
from engine.tactics.notation import short_move


def _finds_the_phantom(attempt: Attempt) -> bool:
    is_seen = any(piece["id"] == "phantom" for piece in attempt.view["enemyPieces"])
    return is_seen or bool(captures("phantom")(attempt))


FOG = Lesson(
    slug="fog",
    title=_("Fog and phantoms"),
    summary=_("Hunt what you can't see"),
    intro=_(
        "A phantom, the ghost, jumps to any square exactly two away. The enemy sees it only while"
        " it is beside one of their pieces, but everyone sees a node change hands."
    ),
    lead_up=opening(
        "phantom G3", "anchor F7, pass", "phantom E4, blade-1 C2", "blade-2 A8, phantom C6"
    ),
    tasks=(
        Task(
            goal=_("Something unseen has just claimed C6. Bring a blade close enough to see it."),
            hint=_("Your blade on C2 can slide to C5, beside the node."),
            praise=_("There it is: the enemy phantom."),
            miss=_("Still only fog. You need a piece on a square that touches C6."),
            answer=short_move("blade-1 C5"),
            reached=_finds_the_phantom,
            means=BLADE,
        ),
        Task(
            goal=_("Capture it with your own phantom."),
            hint=_("Your phantom is on E4, exactly two squares from C6."),
            praise=_("It never saw yours coming, and the node is yours as well."),
            miss=_("The phantom lives, and can slip back into the fog."),
            answer=short_move("phantom C6"),
            reached=captures("phantom"),
        ),
    ),
)

MINES = Lesson(
    slug="mines",
    title=_("Mines"),
    summary=_("Lay an ambush"),
    intro=_(
        "One action lays a mine within two squares of any piece of yours. The enemy can't see it."
        " It hits the first of their pieces to reach it, and stops a sliding blade."
    ),
    lead_up=opening(
        "anchor E2",
        "blade-2 C5, anchor E6",
        "anchor F3, pass",
        "blade-2 D5, pass",
        "anchor G4, pass",
        "blade-2 D4, pass",
        buys="mine",
    ),
    tasks=(
        Task(
            goal=_("The blade on D4 is aiming at your nexus on D1. Lay a mine in its way."),
            hint=_("Press Mine, then choose a square between the two."),
            praise=_("Laid. The enemy knows only that you did something in secret."),
            miss=_("That lays no mine. Press Mine, and then choose a square."),
            answer=short_move("mine D3"),
            reached=lambda attempt: {"D2", "D3"} & set(attempt.view["yourMines"]),
            slips=(
                (
                    lambda attempt: attempt.events("mine"),
                    _("The blade won't pass that square. It will come straight down the D file."),
                ),
            ),
        ),
        Task(
            goal=_("You needn't use both actions. End your turn, and let it come."),
            hint=_("Press End turn."),
            praise=_("Boom. The blade never got there."),
            miss=_("The blade didn't reach your mine. Leave its path clear, and end your turn."),
            answer=short_move("pass"),
            reached=lambda attempt: attempt.events("explosion"),
            reply=enemy("blade-2 D1"),
        ),
    ),
)

OVERCLOCK = Lesson(
    slug="overclock",
    title=_("Overclock"),
    summary=_("One more action"),
    intro=_(
        "An overclock from the shop adds an action to your turn, and costs none. You may use one a"
        " turn, before your actions run out."
    ),
    lead_up=opening(
        "blade-1 C3",
        "phantom B8, pass",
        "blade-2 F3, pass",
        "blade-1 F6, blade-2 C6",
        "anchor D3",
        buys="overclock",
    ),
    tasks=(
        Task(
            goal=_("Two enemy blades are in reach, and you have one action left. Make it two."),
            hint=_("Press Overclock before you move."),
            praise=_("Two actions again."),
            miss=_("That was your last action, so the turn is over. Overclock first."),
            answer=short_move("overclock"),
            reached=lambda attempt: attempt.events("overclock"),
        ),
        Task(
            goal=_("Capture a blade."),
            hint=_("Each of your blades faces one, three squares up its file."),
            praise=_("One down."),
            miss=_("That captures nothing."),
            answer=short_move("blade-1 C6"),
            reached=captures("blade"),
        ),
        Task(
            goal=_("Capture the other."),
            hint=_("Use the blade that hasn't acted."),
            praise=_("Both blades and both their nodes, in one turn."),
            miss=_("One blade is still standing."),
            answer=short_move("blade-2 F6"),
            reached=captures("blade"),
        ),
    ),
)

LOCKDOWN = Lesson(
    slug="lockdown",
    title=_("Lockdown"),
    summary=_("Freeze the enemy"),
    intro=_(
        "Your anchor can lock down the squares around it for two enemy turns. An enemy there may"
        " move only to attack the anchor, and no enemy blade slides through."
    ),
    lead_up=opening(
        "blade-1 C3",
        "blade-1 G8, pass",
        "blade-1 A3, blade-2 F3",
        "blade-1 G5, pass",
        "blade-2 H3, anchor D3",
        "blade-1 E5, pass",
        "anchor D4, pass",
        "blade-1 E3, blade-2 C5",
        "nexus C1",
    ),
    tasks=(
        Task(
            goal=_("Two blades are about to take your two nodes. Keep both, with one action."),
            hint=_("Both blades are beside your anchor. Press Lockdown."),
            praise=_("Neither could move: a blade can't attack along a diagonal."),
            miss=_("You lost a node. One capture or block can't stop two blades."),
            answer=short_move("lockdown"),
            reached=lambda attempt: not attempt.events("claim", OPPONENT),
            reply=enemy("blade-2 C3", "blade-1 F3", "anchor F7"),
        ),
        Task(
            goal=_("They are stuck. Capture one."),
            hint=_("Your anchor steps diagonally, and its zone moves with it."),
            praise=_("Easy prey. Lockdown takes a while to recharge, so choose your moment."),
            miss=_("That captures nothing."),
            answer=short_move("anchor C5"),
            reached=captures("blade"),
        ),
    ),
)
