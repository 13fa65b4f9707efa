"""The two spectacles."""

from engine.lesson import OPPONENT, Lesson, Task
from engine.phrases import gettext_noop as _
from engine.ultimate.lessons.parts import denies, played, ring, special
from engine.ultimate.notation import short_move, short_moves

NUKE = Lesson(
    slug="nuke",
    title=_("Nuke"),
    summary=_("Wipe out a macro"),
    intro=_(
        "Nuke marks an open macro for all to see. When your next turn begins, it empties that"
        " macro of all but anchors and walls, even if it has been claimed in the meantime."
    ),
    lead_up=short_moves("G1 A1 H2 B2 I3 C3 B8 G7 E2 H8 A4 I9 H5 D4 E8 F4 C6 E5"),
    tasks=(
        Task(
            goal=_("Ring has three ways to claim the centre macro. Don't let it keep it."),
            hint=_("You can't block all three. Aim Nuke at the centre macro, and let Ring try."),
            praise=_(
                "Ring claimed it, and the blast took the macro and the line away again. You get"
                " one spectacle a game, so save it for a moment like this."
            ),
            miss=_("Ring took the centre, and a line with it. Blocking isn't enough here."),
            answer=short_move("nuke:E5"),
            reached=denies("E5"),
            means=special("nuke"),
            slips=((played("nuke"), _("A fine blast, but the danger was in the centre macro.")),),
            reply=ring(),
        ),
    ),
)

GRAVITY = Lesson(
    slug="gravity",
    title=_("Gravity"),
    summary=_("Tip the whole board"),
    intro=_(
        "Gravity pulls every loose marker in the open macros toward one edge. They avoid landing"
        " three in a row, but may well land two. Each arrow shows you where they would settle."
    ),
    lead_up=short_moves("H6 A1 H3 B2 A6 G1 C5 H2 F4 B4 F1 B5"),
    tasks=(
        Task(
            goal=_("Ring has two in a row in three macros. Leave it nothing to claim."),
            hint=_("Choose Gravity and preview each arrow. Look for one that splits Ring's pairs."),
            praise=_("Three threats gone in one move."),
            miss=_("That deals with one threat at most, and Ring had three."),
            answer=short_move("gravity:down"),
            reached=lambda attempt: not attempt.events("claim", OPPONENT),
            means=special("gravity"),
            slips=(
                (played("gravity"), _("Ring landed with two in a row. Try another direction.")),
            ),
            reply=ring(),
        ),
    ),
)
