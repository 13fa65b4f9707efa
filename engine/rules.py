"""What a game must provide. States are immutable, and every method is a pure function."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple

from engine.key_tables import key_tables
from engine.lesson import Lesson
from engine.menus import MenuLine
from engine.options import Option
from engine.phrases import Phrasebook
from engine.proof_guide import ProofGuide
from engine.shapes import Shapes
from engine.values import Json, Move, Result, Setup, State, Step, View, Viewer

LOG_ODDS_OF_A_CLEAR_LEAD = 1.1
"""Three to one."""


class SearchPlan(NamedTuple):
    """How a bot should spend its time on one turn."""

    guesses: int = 4
    """How many guesses at what is hidden to search. One will do if nothing is."""
    breadth: int = 8
    """How many of a position's best moves to search in full. The rest get one action less."""
    full_depth: int = 2
    """How many actions ahead to look along every line, before favouring the promising."""
    clear_lead: float = 0.25
    """The appraisal of a seat that wins about three games in four."""
    whim: float = 0.0
    """How far chance may lift an opening move's appraisal, so that no two games need be alike."""
    margin: float = 0.3
    """In clear leads. For each of these by which a line looks irrelevant, it loses an action."""
    outsiders: int = 3
    """How many moves from beyond the shortlist join it, the best at first sight."""
    fingerprint: Callable[[Any], Hashable] | None = None
    """Of a state, where the same actions often come in another order. Equal ones play alike."""
    ends_at: Callable[[Any], bool] | None = None
    """Whether a state's appraisal, which averages over chance, is better than searching a guess."""
    sees_replies: bool = True
    """False if `ends_at` stops the search after one move, so that it can't see a forced result.
    A review then looks for one with the prover, even of a move that it has already marked down."""


class RatedForm(NamedTuple):
    """A form of a game that is so unlike the usual one that skill at it is measured apart."""

    name: str
    """No game or other form has it."""
    title: str
    options: Mapping[str, Any]


class Rules(ABC, Generic[State]):
    """One version of one game. Those that are given a view accept a view of any version."""

    name: ClassVar[str]
    version: int = 1
    is_superseded: bool = False
    title: ClassVar[str]
    summary: ClassVar[str]
    shapes: ClassVar[Shapes]
    """The types of its board, moves and events, in every version."""
    guide: ClassVar[type[ProofGuide]]
    """What reviews and puzzles need in order to prove a forced win."""
    player_counts: ClassVar[tuple[int, ...]] = (2,)
    options: ClassVar[tuple[Option, ...]] = ()
    first_game_options: ClassVar[Mapping[str, Any]] = {}
    """What a person's first game against a bot uses."""
    rated_apart: ClassVar[tuple[RatedForm, ...]] = ()
    phrases: ClassVar[Phrasebook] = Phrasebook()
    """The clauses that `describe` joins with semicolons, by which a stored line is translated."""

    # Playing. `Game` has already checked that the game is on and that the seat may act.

    @abstractmethod
    def start(self, setup: Setup) -> State:
        """The first position, or ValueError if the options don't go together."""

    @abstractmethod
    def to_move(self, state: State) -> tuple[int, ...]: ...

    @abstractmethod
    def turn_number(self, state: State) -> int: ...

    def actions_remaining(self, state: State) -> int:
        return 1 if self.to_move(state) else 0

    def is_buying(self, state: State) -> bool:
        return False

    @abstractmethod
    def valid_moves(self, state: State, seat: int) -> list[Move]:
        """Fresh dicts. A paid one carries `pay`, and its `tier` as a note."""

    @abstractmethod
    def play(self, state: State, seat: int, move: Move) -> Step[State]:
        """`move` is a dict, but may hold anything."""

    @abstractmethod
    def skip(self, state: State, seat: int) -> Step[State]: ...

    @abstractmethod
    def resign(self, state: State, seat: int) -> Step[State]: ...

    def seats_out(self, state: State) -> Sequence[int]:
        """Seats that have left a game that goes on without them."""
        return ()

    @abstractmethod
    def scores(self, state: State) -> list[int]: ...

    @abstractmethod
    def result(self, state: State) -> Result | None: ...

    # Knowing.

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> View:
        """Fresh values, which the caller may change."""

    def revealed(self, state: State) -> View:
        """A spectator's view with nothing hidden, for replays. A game with secrets replaces it."""
        return self.view(state, None)

    @abstractmethod
    def preview(self, view: View, seat: int, move: Move) -> View:
        """The view that a move would leave. It is given no state, so it can reveal none."""

    @abstractmethod
    def describe(self, events: Sequence[Json], viewer: Viewer) -> str:
        """One action's events in words, as that viewer knows them. The history adds the capital."""

    @abstractmethod
    def imagine(self, view: View, seat: int, chance: Random) -> State:
        """A state that would give this view, with all that is hidden guessed. Bots search it."""

    def bad_luck(self, before: View, seat: int, events: Sequence[Json]) -> str | None:
        """The hidden thing that a seat's move ran into, if any. A review names it."""
        return None

    def options_seen(self, view: View) -> Json:
        """Those of the game's options that still matter in this view, to go on playing from it."""
        return {option.name: view[option.name] for option in self.options if option.name in view}

    # Storing.

    @abstractmethod
    def dump_state(self, state: State) -> Mapping[str, Any]: ...

    @abstractmethod
    def load_state(self, dumped: Json, setup: Setup) -> State: ...

    def next_options(self, state: State, setup: Setup, came_from: Sequence[int]) -> Json:
        """Options of a series' next game, whose seat `s` is this game's seat `came_from[s]`."""
        return dict(setup.options)

    # Showing.

    @abstractmethod
    def text(self, view: View, viewer: Viewer) -> str:
        """The board drawn for terminals and language models, with its legend."""

    @abstractmethod
    def menu(self, view: View, moves: Sequence[Move]) -> Sequence[MenuLine]:
        """The valid moves for a turn's text, with each cell named as the drawing names it."""

    def history_as_text(self, line: str) -> str:
        """A line of history, with each cell named as the drawing names it."""
        return line

    def variant_of(self, view: View) -> Json:
        """`players`, and the options, on which `plain_rules` depends."""
        return {}

    @abstractmethod
    def plain_rules(self, variant: Json) -> str:
        """The rules in short, for a language model that reads a turn's text and no picture."""

    @abstractmethod
    def picture(self, view: View) -> str:
        """The board as an SVG document, with no script and no style sheet."""

    @abstractmethod
    def illustrations(self) -> Mapping[str, View]:
        """The positions that `rules.md` shows as `<name>/<key>.svg`, reached by real moves."""

    def lessons(self) -> Sequence[Lesson]:
        """The chapters of a guided first game, in order."""
        return ()

    @property
    def rules_file(self) -> Path:
        name = f"rules-{self.version}.md" if self.is_superseded else "rules.md"
        return Path(__file__).with_name(self.name) / name

    @property
    def version_query(self) -> str:
        """What the address of this version's rules ends in. With none, it gives the latest."""
        return f"?version={self.version}" if self.is_superseded else ""

    def rules_text(self) -> str:
        """The rules page as Markdown, which ends in the tables of its keys."""
        page = self.rules_file.read_text(encoding="utf-8")
        return f"{page}\n{key_tables(self.shapes, self.version)}"

    @abstractmethod
    def evaluate(self, view: View) -> list[float]:
        """Who leads: a share of 1 for each seat."""

    # Searching. A game may replace these with something quicker or wiser.

    def appraise(self, state: State, seat: int) -> float:
        """How good a game that is still on is for a seat. Higher is better, and even is 0."""
        shares = self.evaluate(self.view(state, seat))
        return shares[seat] - 1 / len(shares)

    def appraise_roughly(self, state: State, seat: int) -> float:
        """For the bots that should be beatable, in a game whose `appraise` is near perfect."""
        return self.appraise(state, seat)

    def shortlist(
        self, state: State, seat: int, moves: Sequence[Move], chance: Random
    ) -> list[Move]:
        """Those of `moves` that deserve a search's time, at least one. Earlier ones win ties."""
        return chance.sample(moves, len(moves))

    def specials_left(self, state: State, seat: int) -> int:
        """A bot that sees its loss coming spends none of these just to put it off."""
        return 0

    def search_plan(self, view: View, seat: int) -> SearchPlan:
        return SearchPlan()

    def continuations(self, state: State, seat: int) -> Sequence[Move]:
        """Unpaid moves to try deep in a search, likeliest first, at least one.

        They may be shared between calls, so the caller changes none.
        """
        return [move for move in self.valid_moves(state, seat) if not move.get("pay")]

    def advance(self, state: State, seat: int, move: Move) -> State:
        """Where a move that is known to be valid leads. It may omit what is only for showing."""
        return self.play(state, seat, move).state

    # Learning.

    @abstractmethod
    def action_count(self, players: int) -> int: ...

    @abstractmethod
    def encode_action(self, move: Move, players: int) -> int:
        """A number below `action_count`, different for each valid move of a position."""

    @abstractmethod
    def features(self, view: View, seat: int) -> list[float]:
        """A seat's view as numbers from 0 to 1. Players and version decide how many there are."""
