"""How a game declares its options, so that lobbies and servers need not know the game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from engine.phrases import Phrase as _


@dataclass(frozen=True)
class Choice:
    """A value that a lobby offers. `value` is given the number of players."""

    key: str
    label: str
    value: Callable[[int], Any]
    hint: str = ""


@dataclass(frozen=True)
class Option:
    """One keyword of `new_game`.

    `source` says who sets it on a server: whoever sets up the `match`, the `server` itself, or
    each player's `profile`. A profile option is a list by seat of each player's `profile_key`.
    """

    name: str
    label: str
    default: Callable[[int], Any]
    read: Callable[[Any, int], Any]
    """Given a value and the number of players, its clean JSON form; or raises ValueError."""
    choices: tuple[Choice, ...] = ()
    source: Literal["match", "server", "profile"] = "match"
    profile_key: str = ""
    allowed_when_rated: bool = False


def read_options(
    declared: Iterable[Option], given: Mapping[str, Any], players: int
) -> dict[str, Any]:
    """Every declared option, checked or defaulted. A ValueError names the option at fault."""
    by_name = {option.name: option for option in declared}
    for name in given:
        if name not in by_name:
            facts = {"name": repr(name), "known": ", ".join(by_name)}
            raise ValueError(_("Unknown option %(name)s. This game has: %(known)s.", **facts))
    options = {}
    for name, option in by_name.items():
        try:
            options[name] = (
                option.read(given[name], players) if name in given else option.default(players)
            )
        except ValueError as error:
            fault = _("Option %(name)s: %(why)s", name=repr(name), why=error.args[0])
            raise ValueError(fault) from None
    return options
