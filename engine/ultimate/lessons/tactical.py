"""The five tactical specials."""

from engine.lesson import Lesson, Task
from engine.phrases import gettext_noop as _
from engine.ultimate.lessons.parts import owns, played, ring, special
from engine.ultimate.notation import short_move, short_moves

OVERWRITE = Lesson(
    slug="overwrite",
    title=_("Overwrite"),
    summary=_("Steal a marker"),
    intro=_(
        "In place of an ordinary move you may play a special: choose it from the bar, then choose"
        " its target. Overwrite makes one of your opponent's markers yours."
    ),
    lead_up=short_moves("D4 E5 F6 D5 B2 H2"),
    tasks=(
        Task(
            goal=_("Ring has cut your diagonal. Claim the centre macro anyway."),
            hint=_("Choose Overwrite, then the marker that stands between your two."),
            praise=_(
                "Stolen! It cost one of your tactical uses. Each tier shares its uses, and a"
                " special must rest before you play it again."
            ),
            miss=_("That gives you no three in a row. Choose Overwrite before you choose a cell."),
            answer=short_move("overwrite:E5"),
            reached=owns("E5"),
            means=special("overwrite"),
            slips=((played("overwrite"), _("That marker wasn't the one in your way.")),),
        ),
    ),
)

MIRROR = Lesson(
    slug="mirror",
    title=_("Mirror"),
    summary=_("Two markers at once"),
    intro=_(
        "Mirror plays a cell and the one opposite it, through the centre of the board. Both must"
        " be empty."
    ),
    lead_up=short_moves("C2 B2 C3 G7 H8 E5 I7 D4"),
    tasks=(
        Task(
            goal=_("Claim two macros with one move."),
            hint=_("Find the cell that you need in the top left macro. What lies opposite it?"),
            praise=_(
                "Two macros at once. On the very centre, Mirror leaves one marker instead, which"
                " can't be moved or stolen."
            ),
            miss=_("A single marker can't claim two macros. Choose Mirror."),
            answer=short_move("mirror:C1"),
            reached=owns("B2", "H8"),
            means=special("mirror"),
            slips=((played("mirror"), _("Two markers, but not on the two cells that you need.")),),
        ),
    ),
)

PUSH = Lesson(
    slug="push",
    title=_("Push"),
    summary=_("Shove a whole chain"),
    intro=_(
        "Push moves any marker one step, with all those lined up in front of it. It crosses from"
        " one macro to the next, and wraps round the board's edge."
    ),
    lead_up=short_moves("D4 D5 D6 E5 C5 H2"),
    tasks=(
        Task(
            goal=_("Ring has split your column. Claim the centre macro."),
            hint=_(
                "You have a marker just outside the macro, on C5. Choose Push, then move it in."
            ),
            praise=_("Your marker slid into the gap, and shoved both of Ring's along."),
            miss=_("The macro isn't yours yet. You need D5, and Push can get you there."),
            answer=short_move("push:C5:right"),
            reached=owns("E5"),
            means=special("push"),
            slips=((played("push"), _("After the push, one of your markers must stand on D5.")),),
        ),
    ),
)

SANDWICH = Lesson(
    slug="sandwich",
    title=_("Sandwich"),
    summary=_("Flip all that lies between"),
    intro=_(
        "Sandwich plays an empty cell, and flips every straight run of enemy markers between it and"
        " another of yours. It works in all eight directions, across macros."
    ),
    lead_up=short_moves("C5 D5 F2 E5 H8 F3 B2 F4 G8 G7"),
    tasks=(
        Task(
            goal=_("You have nothing in the centre macro. Claim it in one move."),
            hint=_("Follow the runs that start beside your C5 and your F2. They end on one cell."),
            praise=_("Two runs, four flips, and a macro out of nothing."),
            miss=_("One new marker isn't enough here. Sandwich can turn Ring's into yours."),
            answer=short_move("sandwich:F5"),
            reached=owns("E5"),
            means=special("sandwich"),
            slips=((played("sandwich"), _("A flip, but not of a row in the centre macro.")),),
        ),
    ),
)

BAIT = Lesson(
    slug="bait",
    title=_("Bait"),
    summary=_("Set a trap"),
    intro=_(
        "Bait plays a trapped marker and scatters two decoys. Your opponent can't tell them apart,"
        " and may play on any. The real one snaps back, and takes the 3×3 around it for you."
    ),
    lead_up=short_moves("E5 G2 B8 I2 A4 D9"),
    tasks=(
        Task(
            goal=_("Ring wants the top right macro. Make it yours by the end of Ring's reply."),
            hint=_("Ring needs the cell between its two markers. Leave your bait there."),
            praise=_(
                "Snap! Ring gambled on a decoy, and found the bait. Beware of dotted markers in"
                " your own games."
            ),
            miss=_("You can't win that macro by force. Let Ring walk into a Bait."),
            answer=short_move("bait:H2"),
            reached=owns("H2"),
            means=special("bait"),
            slips=((played("bait"), _("Ring didn't touch it. Bait the cell between G2 and I2.")),),
            reply=ring("H2"),
        ),
    ),
)
