"""The shop, a turn, a fight and the ground."""

from engine.lesson import OPPONENT, Lesson, Task
from engine.phrases import gettext_noop as _
from engine.tactics.lessons.parts import BLADE, captures, claims, enemy, opening, stands_on
from engine.tactics.notation import short_move

SHOP = Lesson(
    slug="shop",
    title=_("The secret shop"),
    summary=_("Spend your gold"),
    intro=_(
        "The round pieces are yours. You win by taking the enemy's nexus, which wears a crown, or"
        " by holding nodes. First, each side spends up to 10 gold in secret. Gold isn't credits:"
        " every game gives you more."
    ),
    lead_up=(),
    tasks=(
        Task(
            goal=_("Buy a mine and an overclock. Spend the rest as you like."),
            hint=_("Press + beside Mine and beside Overclock, then the button under the list."),
            praise=_(
                "Your opponent has shopped too. Only a scout would tell you what they bought."
            ),
            miss=_("That basket lacks a mine or an overclock. Add both before you buy."),
            answer=short_move("buy mine overclock"),
            reached=lambda attempt: {"mine", "overclock"} <= set(attempt.move["buy"]),
            reply=enemy("buy mine mine overclock"),
        ),
    ),
)

ACTIONS = Lesson(
    slug="actions",
    title=_("Two actions"),
    summary=_("Move, and take nodes"),
    intro=_(
        "Every turn but the game's first has two actions, and a piece acts once a turn. Step on one"
        " of the four nodes, marked with a bolt, and it is yours until the enemy does."
    ),
    lead_up=opening("anchor D3", "blade-2 A8, blade-1 H8"),
    tasks=(
        Task(
            goal=_("Claim a node with a blade: a sword that slides up to three squares."),
            hint=_("Choose the blade on C1, then the node on C3."),
            praise=_("That is one node, and you have one action left."),
            miss=_("That isn't a node. The near ones are C3 and F3."),
            answer=short_move("blade-1 C3"),
            reached=claims,
            means=BLADE,
        ),
        Task(
            goal=_("Claim another with your other blade."),
            hint=_("Each blade starts two squares below a node."),
            praise=_("Two actions, two nodes. Then the enemy had its turn."),
            miss=_("Your turn is over, and you still have only one node."),
            answer=short_move("blade-2 F3"),
            reached=claims,
            means=BLADE,
            reply=enemy("blade-2 A5", "blade-1 H5"),
        ),
        Task(
            goal=_("A node stays yours when you leave it. Go and claim a third."),
            hint=_("C6 and F6 are each three squares from one of your blades."),
            praise=_("Three nodes. Hold that many for long enough, and you win."),
            miss=_("That isn't a new node. The far ones are C6 and F6."),
            answer=short_move("blade-1 C6"),
            reached=claims,
        ),
    ),
)

CAPTURE = Lesson(
    slug="capture",
    title=_("Hits and captures"),
    summary=_("Take a piece"),
    intro=_(
        "Move onto an enemy to hit it. Most pieces have 1 HP, and die at once. An anchor, which"
        " steps one square any way, has 2."
    ),
    lead_up=opening(
        "anchor D3",
        "anchor E6, pass",
        "anchor D4, blade-2 F4",
        "blade-2 B8, pass",
        "blade-2 F5, pass",
        "anchor E5, blade-1 G8",
    ),
    tasks=(
        Task(
            goal=_("Hit the enemy anchor on E5."),
            hint=_("Your anchor and your blade are both beside it."),
            praise=_("It lost 1 HP and lived, so your piece stayed where it was."),
            miss=_("No hit. Choose a piece that can reach E5, then choose E5."),
            answer=short_move("blade-2 E5"),
            reached=lambda attempt: attempt.events("hit", OPPONENT),
        ),
        Task(
            goal=_("Finish it off with your second action."),
            hint=_("The first piece has acted. Use the other one that is beside E5."),
            praise=_("Captured, and your piece takes its square. Two attackers beat an anchor."),
            miss=_("The anchor lives, and your turn is over."),
            answer=short_move("anchor E5"),
            reached=captures("anchor"),
        ),
    ),
)

HIGH_GROUND = Lesson(
    slug="high-ground",
    title=_("High ground"),
    summary=_("Earn a shield"),
    intro=_(
        "Some maps have hills. A piece that climbs one gains a shield, which takes one hit for it."
        " The shield is lost when the piece moves on."
    ),
    options={"map": "highlands"},
    lead_up=opening(
        "blade-2 F3",
        "blade-2 C6, anchor F7",
        "blade-2 F4, pass",
        "blade-2 D6, anchor G6",
        "blade-1 C3",
    ),
    tasks=(
        Task(
            goal=_("With your last action, put a blade on D4, right in the enemy blade's path."),
            hint=_("Your blade on F4 can slide there along the rank."),
            praise=_("The enemy struck, and broke only your shield."),
            miss=_("The hill that you want is D4, two squares below the enemy blade."),
            answer=short_move("blade-2 D4"),
            reached=stands_on("D4"),
            reply=enemy("blade-2 D4"),
        ),
        Task(
            goal=_("Strike back."),
            hint=_("The attacker is still on D6, and it has no shield."),
            praise=_("On a hill you can let the enemy strike first, and still win the fight."),
            miss=_("The enemy blade is still there, and your shield is gone."),
            answer=short_move("blade-2 D6"),
            reached=captures("blade"),
        ),
    ),
)

TELEPORTERS = Lesson(
    slug="teleporters",
    title=_("Teleporters"),
    summary=_("Get round the walls"),
    intro=_(
        "No piece stands on a wall or slides through one. A piece that stops on a teleporter is"
        " carried to its twin, if that is free."
    ),
    options={"map": "rift"},
    lead_up=opening("blade-1 C3", "anchor D6, blade-1 G8", "anchor D3"),
    tasks=(
        Task(
            goal=_("Get a piece to H6, on the far side, with your last action."),
            hint=_("The twin of H6 is A3, and your blade on C3 can slide there."),
            praise=_("In at A3, and out at H6."),
            miss=_("Nothing reaches H6 on foot. Find the teleporter that matches it."),
            answer=short_move("blade-1 A3"),
            reached=stands_on("H6"),
            reply=enemy("anchor C6"),
        ),
        Task(
            goal=_("Raid the node on F6."),
            hint=_("Slide in along the rank from H6."),
            praise=_("A node on the enemy's doorstep. Remember that teleporters work both ways."),
            miss=_("F6 is still free, and your blade on H6 can reach it."),
            answer=short_move("blade-1 F6"),
            reached=stands_on("F6"),
        ),
    ),
)
