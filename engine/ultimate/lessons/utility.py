"""The four utility specials."""

from engine.lesson import LEARNER, OPPONENT, Attempt, Lesson, Task
from engine.phrases import gettext_noop as _
from engine.ultimate.lessons.parts import ORDINARY, can_claim, denies, owns, played, ring, special
from engine.ultimate.notation import cell_at, short_move, short_moves

ANCHOR = Lesson(
    slug="anchor",
    title=_("Anchor"),
    summary=_("A marker that stays put"),
    intro=_(
        "An anchored marker can't be overwritten, pushed, flipped or blown up. Anchor plays one on"
        " an empty cell, or fixes a marker that you already have."
    ),
    lead_up=short_moves("B2 D4 H3 F6"),
    tasks=(
        Task(
            goal=_("Ring needs E5, and has Overwrite ready. Block it for good."),
            hint=_("A plain marker on E5 would just be stolen. Choose Anchor first."),
            praise=_(
                "Ring couldn't overwrite it, so it tipped the whole board with Gravity. Everything"
                " fell but your anchor."
            ),
            miss=_("E5 was left open, and Ring took it."),
            answer=short_move("anchor:E5"),
            reached=denies("E5"),
            means=special("anchor"),
            slips=(
                (
                    lambda attempt: attempt.events("overwrite", OPPONENT),
                    _("The right cell, but Ring overwrote your marker. It must be anchored."),
                ),
            ),
            reply=ring("E5", "overwrite:E5", "gravity:down"),
        ),
    ),
)

PLACEMENT = Lesson(
    slug="placement",
    title=_("Placement"),
    summary=_("Send them elsewhere"),
    intro=_(
        "Placement plays a cell and starts a relay: your opponent must answer in the matching"
        " macro. The top left cell of any macro sends them to the top left macro, and so on."
    ),
    lead_up=short_moves("A1 A2 B1 B3 B2 G1 E5 H2"),
    tasks=(
        Task(
            goal=_("Claim the top left macro, without letting Ring claim the top right in reply."),
            hint=_("C1 and C3 both claim it. With Placement, where would each of them send Ring?"),
            praise=_("A bottom right cell, so Ring had to play in the bottom right macro."),
            miss=_("You didn't claim the top left macro. Two cells would do it."),
            answer=short_move("placement:C3"),
            reached=lambda attempt: owns("B2")(attempt) and denies("H2")(attempt),
            means=special("placement"),
            slips=(
                (
                    lambda attempt: owns("B2")(attempt) and played("placement")(attempt),
                    _("C1 is a top right cell, so it sent Ring just where it wanted to go."),
                ),
                (owns("B2"), _("You got yours, but Ring got one too. Use Placement to divert it.")),
            ),
            reply=ring(),
        ),
        Task(
            goal=_("The relay is over, and you have gained a move. Block Ring in the top right."),
            hint=_("Ring has G1 and H2."),
            praise=_("You took a macro and gave none away."),
            miss=_("Ring finished its diagonal after all."),
            answer=short_move("I3"),
            reached=denies("H2"),
            means=ORDINARY,
            reply=ring(),
        ),
    ),
)

DICTATOR = Lesson(
    slug="dictator",
    title=_("Dictator"),
    summary=_("Pass a sentence"),
    intro=_(
        "Dictator plays a cell, and sentences your opponent to play next in a macro that you"
        " choose. Choose the cell, then the macro, then press Sentence."
    ),
    lead_up=short_moves("B2 E4 H8 D5 A4 G2"),
    tasks=(
        Task(
            goal=_("Make two in a row, and keep Ring from blocking it."),
            hint=_("Play next to your H8 with Dictator, and sentence Ring to any other macro."),
            praise=_("Ring saw the threat, but had to serve its sentence."),
            miss=_("Your threat didn't last. With Dictator, Ring can't come and block it."),
            answer=short_move("dictator:G7:B8"),
            reached=can_claim,
            means=special("dictator"),
            slips=(
                (
                    played("dictator"),
                    _("Make two in a row with the third cell free, and send Ring somewhere else."),
                ),
            ),
            reply=ring(),
        ),
        Task(
            goal=_("Now claim the macro."),
            hint=_("Finish the row that you have just made."),
            praise=_(
                "Yours. A prisoner can still riot, though: Overwrite, Push, Bait, Nuke, EMP and"
                " Gravity ignore a sentence."
            ),
            miss=_("That isn't three in a row."),
            answer=short_move("I9"),
            reached=lambda attempt: attempt.events("claim"),
            means=ORDINARY,
        ),
    ),
)


def _keeps_the_fork(attempt: Attempt) -> bool:
    cells = attempt.view["cells"]
    return all((cells[cell_at(name)] or {}).get("seat") == LEARNER for name in ("D4", "F4", "E5"))


EMP = Lesson(
    slug="emp",
    title=_("EMP"),
    summary=_("Defuse and disarm"),
    intro=_(
        "EMP defuses a nuke on a macro, strips its anchors and baits, and clears its decoys. For"
        " one turn, your opponent can aim no special there."
    ),
    lead_up=short_moves("D4 B2 F4 E4 E5 nuke:E5"),
    tasks=(
        Task(
            goal=_("Ring's nuke will go off after this move. Save your three markers."),
            hint=_("Claiming the macro won't stop the blast. Aim EMP at it."),
            praise=_("Defused. Ring could block only one of your two diagonals."),
            miss=_("The nuke went off, and took your markers with it."),
            answer=short_move("emp:E5"),
            reached=_keeps_the_fork,
            means=special("emp"),
            slips=(
                (
                    lambda attempt: attempt.events("claim"),
                    _("You claimed it, but a nuke empties even a claimed macro."),
                ),
            ),
            reply=ring(),
        ),
        Task(
            goal=_("Claim the centre macro."),
            hint=_("One diagonal through E5 is still open."),
            praise=_("Ring spent its only spectacle, and the macro is yours all the same."),
            miss=_("That isn't three in a row."),
            answer=short_move("F6"),
            reached=owns("E5"),
            means=ORDINARY,
        ),
    ),
)
