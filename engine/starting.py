"""The ways to get a game: new, or from a dump, a replay or a turn."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from engine.catalogue import rules_of
from engine.digest import digest
from engine.game import DUMP_FORMAT, Game
from engine.options import read_options
from engine.phrases import Phrase as _
from engine.values import Json, Setup, is_int


def new_game(
    name: str, /, players: int = 2, seed: str = "", rules_version: int | None = None, **options: Any
) -> Game:
    """Raises ValueError, naming the option at fault."""
    rules = rules_of(name, rules_version)
    if not is_int(players) or players not in rules.player_counts:
        counts = ", ".join(map(str, rules.player_counts))
        facts = {"game": rules.title, "counts": counts}
        raise ValueError(_("Option 'players': %(game)s takes one of %(counts)s.", **facts))
    if not (isinstance(seed, str) or is_int(seed)):
        raise ValueError("Option 'seed': it must be text.")
    setup = Setup(
        players=players,
        seed=str(seed),
        options=read_options(rules.options, options, players),
        rules_version=rules.version,
    )
    return Game(rules, setup, rules.start(setup))


def load(dumped: Json) -> Game:
    """The game that `Game.dump` described, or ValueError."""
    if not isinstance(dumped, dict) or "format" not in dumped:
        raise ValueError("That is not a dumped game: it has no 'format'.")
    if dumped["format"] != DUMP_FORMAT:
        raise ValueError(f"This engine reads dump format {DUMP_FORMAT}, not {dumped['format']!r}.")
    try:
        rules = rules_of(dumped["game"], dumped["rules_version"])
        setup = Setup(dumped["players"], dumped["seed"], dumped["options"], rules.version)
        return Game.restore(rules, setup, dumped)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"The dumped game is damaged: {error!r}.") from error


def replay(record: Json) -> Game:
    """The position after a replay's actions. Cut `actions` short for an earlier one."""
    game = new_game(
        record["game"],
        players=len(record["players"])
        if isinstance(record["players"], list)
        else record["players"],
        seed=record["seed"],
        rules_version=record["rulesVersion"],
        **record["options"],
    )
    actions = list(record["actions"])
    apply_actions(game, actions)
    for ending in record.get("endings", ()):
        if ending["type"] == "draw" and ending["actionCount"] == len(actions):
            game.agree_draw()
    return game


def from_turn(turn: Mapping[str, Any], seed: int | str = 0) -> Game:
    """A game that gives the turn's seat this very turn. The seed guesses all that is hidden.

    Raises ValueError for anything but a seat's turn.
    """
    if not isinstance(turn, Mapping) or not isinstance(turn.get("board"), Mapping):
        raise ValueError("That is not a turn: it has no 'board'.")
    rules, board = rules_of(turn.get("game"), turn.get("rulesVersion")), turn["board"]
    players, seat = board.get("players", rules.player_counts[0]), turn.get("seat")
    try:
        if not (is_int(seat) and seat in range(players)):
            raise ValueError("That turn has no seat. A spectator's won't do.")
        chance = Random(digest("from_turn", seed))
        options = read_options(rules.options, rules.options_seen(board), players)
        setup = Setup(players, chance.randbytes(16).hex(), options, rules.version)
        # By way of a dump, so that the state's seed is the setup's, as in any other game.
        state = rules.dump_state(rules.imagine(board, turn["seat"], chance))
        dumped = {"state": state, "history": turn.get("recentMoves", ()), "events": ()}
        return Game.restore(rules, setup, dumped)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"The turn is damaged: {error!r}.") from error


def apply_actions(game: Game, actions: Iterable[Json]) -> None:
    for action in actions:
        if action.get("timeout"):
            game.skip(action["seat"])
        elif action.get("resign"):
            game.resign(action["seat"])
        elif "move" in action:
            game.play(action["seat"], action["move"])
        else:
            raise ValueError(f"{action!r} is neither a move, a timeout nor a resignation.")
