"""Claims, lines and the end of the game."""

from engine.lesson import Lesson, Task
from engine.phrases import gettext_noop as _
from engine.ultimate.lessons.parts import ORDINARY, denies, owns, played, ring
from engine.ultimate.notation import short_move, short_moves

CLAIM = Lesson(
    slug="claim",
    title=_("Claim a macro"),
    summary=_("Get three in a row"),
    intro=_(
        "The board is nine small boards, called macros. You are Cross. On your turn, put a marker"
        " on any empty cell of a macro that is still open."
    ),
    lead_up=short_moves("D4 F4 E5 D6 H8 A1"),
    tasks=(
        Task(
            goal=_("Get three in a row in the centre macro."),
            hint=_("Your markers on D4 and E5 lie on a diagonal. Finish it."),
            praise=_("The macro is yours, for 1 point, and nobody can play in it again."),
            miss=_("That isn't three in a row. Rows, columns and diagonals all count."),
            answer=short_move("F6"),
            reached=owns("E5"),
            means=ORDINARY,
            reply=ring("B2"),
        ),
        Task(
            goal=_("Ring has two in a row in the top left macro. Stop the third."),
            hint=_("Take the cell that Ring needs, at the end of its diagonal."),
            praise=_("Blocked. Before every move, look for two in a row: yours, and theirs."),
            miss=_("Ring finished its diagonal, and the macro is gone."),
            answer=short_move("C3"),
            reached=denies("B2"),
            means=ORDINARY,
            reply=ring(),
        ),
    ),
)

LINE = Lesson(
    slug="line",
    title=_("Line up macros"),
    summary=_("Where the points are"),
    intro=_(
        "A macro scores 1 point. Three of your macros in a row, column or diagonal score 3 more."
    ),
    lead_up=short_moves("A1 A7 B2 B7 C3 C7 D4 D1 E5 F2 F6 A4 G9 B6 H8 H5 G1 G7 H1 E8"),
    tasks=(
        Task(
            goal=_("You can claim either of two macros. Take the one that is worth 4 points."),
            hint=_("You hold the top left and the centre. Which macro continues that diagonal?"),
            praise=_("1 for the macro and 3 for the line. A line scores, but the game goes on."),
            miss=_("That claims nothing. Look for a macro where you have two in a row."),
            answer=short_move("I7"),
            reached=lambda attempt: attempt.events("line"),
            means=ORDINARY,
            slips=((owns("H2"), _("That macro is worth only 1 point: it completes no line.")),),
        ),
    ),
)

ENDING = Lesson(
    slug="ending",
    title=_("Win the game"),
    summary=_("Any special you like"),
    intro=_(
        "The game ends when every macro is claimed or full, and the higher score wins. You are"
        " behind, one macro is left, and you have saved your specials."
    ),
    lead_up=short_moves(
        "D4 C7 C3 G9 H8 F4 C1 I8 C2 F9 B4 H2 E9 H1 B7 H3 C8 I5 D1 G5 B8 H5 A8 G8 H9 G7 D8 D5 F7 E4"
        " F8 C4 E8 B5 D3 A6 D2 E5"
    ),
    tasks=(
        Task(
            goal=_("Win with this move."),
            hint=_(
                "With only D4, you need two more markers. Which special plays one and flips one?"
            ),
            praise=_("The last macro completes your line, and you win from behind."),
            miss=_("That didn't claim the last macro for you. Try another special, or cell."),
            answer=short_move("sandwich:F6"),
            reached=lambda attempt: attempt.is_won,
            slips=((played("standard"), _("No ordinary move is enough. Look at your specials.")),),
            reply=ring(),
        ),
    ),
)
