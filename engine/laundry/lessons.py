"""Cat Laundry's guided first game. The learner has the striped cats."""

from engine.lesson import OPPONENT, Attempt, Check, Lesson, Position, Task
from engine.phrases import gettext_noop as _
from engine.values import Move


def _cats(*cells: int) -> list[Move]:
    return [{"cell": cell} for cell in cells]


def _greedily(position: Position) -> list[Move]:
    return sorted(
        position.valid_moves(OPPONENT),
        key=lambda move: -position.preview(OPPONENT, move)["scores"][OPPONENT],
    )


def _makes(name: str) -> Check:
    return lambda attempt: any(figure["name"] == name for figure in attempt.events("figure"))


def _scores(attempt: Attempt) -> bool:
    return bool(attempt.events("figure"))


_NO_FIGURE = _("That makes no figure. Point at a cat, or tap it once, to see what it would do.")

WAVE = Lesson(
    slug="wave",
    title=_("The wave"),
    summary=_("Give one cat, gain more"),
    intro=_(
        "Your cats are the striped ones. Play one: it goes over to your opponent, but your colour"
        " runs out from it along both diagonals, to the edges of the wall. Your opponent starts"
        " with 5 points, for moving second."
    ),
    seed="39",
    lead_up=(),
    tasks=(
        Task(
            goal=_("Play your cat in the top left corner."),
            hint=_("It is in the first machine of the top row."),
            praise=_("You gave up one cat and gained two. Then a wave came back at you."),
            miss=_("A fine wave, but start with the top left corner."),
            answer={"cell": 0},
            reached=lambda attempt: attempt.move["cell"] == 0,
            reply=lambda position: _cats(13),
        ),
        Task(
            goal=_("Now turn four patched cats with one move."),
            hint=_("The four middle machines have the longest diagonals."),
            praise=_("Four at once. Cats alone score nothing, though: for that you need figures."),
            miss=_("That turned fewer than four. Look for diagonals full of patched cats."),
            answer={"cell": 5},
            reached=lambda attempt: len(attempt.events("move")[0]["flipped"]) >= 4,
            slips=((_scores, _("That even scores! But another move turns four cats.")),),
        ),
    ),
)

SQUARE = Lesson(
    slug="square",
    title=_("The square"),
    summary=_("Your first 6 points"),
    intro=_(
        "You score when your wave touches a figure that is wholly in your colour. The simplest is"
        " the square: a block of four cats, worth 6."
    ),
    seed="42",
    lead_up=(),
    tasks=(
        Task(
            goal=_("Make a square."),
            hint=_("One wave can dye two cats of a square. Start it from the top row."),
            praise=_("6 points. The cat that you play is never part of the figure."),
            miss=_NO_FIGURE,
            answer={"cell": 1},
            reached=_makes("square"),
        ),
    ),
)

DIAMOND = Lesson(
    slug="diamond",
    title=_("The diamond"),
    summary=_("Four around any cat"),
    intro=_(
        "A diamond is the four cats above, below and to either side of one machine. It is worth 8,"
        " whoever is in the middle."
    ),
    seed="690",
    lead_up=(),
    tasks=(
        Task(
            goal=_("Make a diamond."),
            hint=_("One wave can dye two sides of a diamond. Start it from the left edge."),
            praise=_("8 points, with a patched cat in the middle."),
            miss=_NO_FIGURE,
            answer={"cell": 4},
            reached=_makes("diamond"),
            slips=((_scores, _("That is a square, for 6. There is a diamond to be had.")),),
        ),
    ),
)

CROSS = Lesson(
    slug="cross",
    title=_("The cross"),
    summary=_("The best figure"),
    intro=_(
        "A cross is five cats, in the shape of a + or an ×. At 12 points, it is the best figure."
    ),
    seed="12",
    lead_up=(),
    tasks=(
        Task(
            goal=_("Three of your moves would score. Find the cross."),
            hint=_("A wave from a corner runs the whole length of a diagonal."),
            praise=_("12 points. Look for a cross before you settle for less."),
            miss=_NO_FIGURE,
            answer={"cell": 12},
            reached=_makes("cross"),
            slips=((_scores, _("That scores, but a cross would score more.")),),
        ),
    ),
)

OVERLAPS = Lesson(
    slug="overlaps",
    title=_("Overlaps"),
    summary=_("Each cat counts once"),
    intro=_(
        "One move can score several figures, but only if they share no cat. Of two that overlap,"
        " the one worth more is taken."
    ),
    seed="96",
    lead_up=(),
    tasks=(
        Task(
            goal=_("Score two figures with one move."),
            hint=_(
                "Play in the middle of the wall, so that the wave finishes two separate squares."
            ),
            praise=_("Two squares with no cat in common, so both count."),
            miss=_NO_FIGURE,
            answer={"cell": 6},
            reached=lambda attempt: len(attempt.events("figure")) == 2,
            slips=((_scores, _("Only one figure counted. Any others shared a cat with it.")),),
        ),
    ),
)

RECYCLING = Lesson(
    slug="recycling",
    title=_("Recycling"),
    summary=_("A figure scores once"),
    intro=_(
        "When a figure has scored, its machines are recycled: each gets a new cat, of either"
        " colour, by chance. Recycling itself scores nothing."
    ),
    seed="53",
    lead_up=(),
    tasks=(
        Task(
            goal=_("Score a figure, and watch what becomes of its cats."),
            hint=_("A cat on the right edge can finish a cross."),
            praise=_("12 points, and five new cats, not all of them yours. Then came the reply."),
            miss=_NO_FIGURE,
            answer={"cell": 7},
            reached=_scores,
            reply=lambda position: _cats(1),
        ),
        Task(
            goal=_("The wall has changed. Look afresh, and score again."),
            hint=_("There is another cross. Start it from the top row."),
            praise=_("You can't plan past a recycling, so read the wall anew every turn."),
            miss=_NO_FIGURE,
            answer={"cell": 2},
            reached=_scores,
        ),
    ),
)

HAND_BACKS = Lesson(
    slug="hand-backs",
    title=_("No hand-backs"),
    summary=_("The padlocked cat"),
    intro=_(
        "You can't play the cat that you have just been handed, unless it is your only one. Its"
        " machine wears a padlock for that one turn."
    ),
    seed="34",
    lead_up=_cats(13, 15),
    tasks=(
        Task(
            goal=_("The padlocked cat would make a cross. Score without it."),
            hint=_("A cat in the middle of the wall can finish a square."),
            praise=_("6 points. Now your gift can't be played straight back, either."),
            miss=_NO_FIGURE,
            answer={"cell": 9},
            reached=_scores,
        ),
    ),
)

NEW_LOAD = Lesson(
    slug="new-load",
    title=_("A new load"),
    summary=_("When nobody scores"),
    intro=_(
        "After six turns in a row with no points for anyone, the whole wall is dealt afresh: eight"
        " cats each, by chance. Five have gone by."
    ),
    seed="32",
    lead_up=_cats(3, 14, 5, 9, 0, 7),
    tasks=(
        Task(
            goal=_("With only six cats, you are about to be scored on. Bring in a new load."),
            hint=_("Play a cat that makes no figure."),
            praise=_("Eight cats each, and the count starts again."),
            miss=_("That scores 6, so no new load comes, and the reply can score more."),
            answer={"cell": 5},
            reached=lambda attempt: not _scores(attempt),
        ),
    ),
)

DEFENCE = Lesson(
    slug="defence",
    title=_("Give nothing away"),
    summary=_("When you can't score"),
    intro=_(
        "The cat that you play becomes your opponent's, and may be just the one they need. When"
        " you can't score, use your wave to spoil their figures."
    ),
    seed="1471",
    lead_up=_cats(2, 12, 11, 13),
    tasks=(
        Task(
            goal=_("You have no figure to make. Leave your opponent none either."),
            hint=_("The whole third row is patched. Send a wave through two of its cats."),
            praise=_("Your opponent tried every cat, and found nothing."),
            miss=_("They scored. Break up more of their cats, and mind which one you hand over."),
            answer={"cell": 5},
            reached=lambda attempt: not attempt.events("figure", OPPONENT),
            reply=_greedily,
        ),
    ),
)

SPIN_CYCLE = Lesson(
    slug="spin-cycle",
    title=_("Spin Cycle"),
    summary=_("Only crosses count"),
    intro=_(
        "In a game to 100, Spin Cycle begins as soon as either score reaches 70. From then on only"
        " crosses score, for 10 each."
    ),
    seed="427",
    lead_up=_cats(3, 0, 8, 2, 0, 3, 2, 0, 1, 12, 0, 3),
    tasks=(
        Task(
            goal=_("You have 60. Start Spin Cycle."),
            hint=_("Only a cross is worth enough. Try a corner."),
            praise=_("That cross still scored 12. Now the drums are spinning."),
            miss=_("That leaves you short of 70."),
            answer={"cell": 15},
            reached=lambda attempt: attempt.positions[0].view(None)["finalPhase"],
            reply=_greedily,
        ),
        Task(
            goal=_("Score under the new rule."),
            hint=_("Ignore the squares. Another corner makes a cross."),
            praise=_("10 points. The race to 100 is all crosses from here."),
            miss=_("No points. Squares and diamonds are no longer figures."),
            answer={"cell": 0},
            reached=_scores,
        ),
    ),
)

ENDING = Lesson(
    slug="ending",
    title=_("Win the wash"),
    summary=_("First to the target"),
    intro=_(
        "The first to reach the target wins at once. It is 100 here. Your first game against a bot"
        " is a quick wash: to 60, with no Spin Cycle."
    ),
    seed="184",
    lead_up=_cats(3, 1, 3, 8, 0, 3, 15, 0, 3, 7, 0, 3, 1, 0, 4, 1, 7, 0, 1, 3),
    tasks=(
        Task(
            goal=_("You have 92, and your opponent has 93. Win with this move."),
            hint=_("You need a cross. Start its wave from the left edge."),
            praise=_("102, and the game is yours."),
            miss=_("No cross, and your opponent needs only one."),
            answer={"cell": 4},
            reached=lambda attempt: attempt.is_won,
        ),
    ),
)

LESSONS = (
    WAVE,
    SQUARE,
    DIAMOND,
    CROSS,
    OVERLAPS,
    RECYCLING,
    HAND_BACKS,
    DEFENCE,
    NEW_LOAD,
    SPIN_CYCLE,
    ENDING,
)
