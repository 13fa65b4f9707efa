"""Who sits the exam: agents named on the command line, or in a TOML file."""

import os
import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from engine.digest import digest
from toolkit.bench.standing import HOUSE, Prices
from toolkit.decoding import text_of
from toolkit.duel.contestant import BotContestant, Contestant
from toolkit.duel.function_agent import FunctionContestant
from toolkit.duel.loading import contestant_named, is_url
from toolkit.duel.model_agent import PREFIX, ModelContestant
from toolkit.duel.runner import usual_jobs
from toolkit.exam import GAMES_AT_ONCE, commanders

MOST_ENTRANTS = 64
MOST_FILE_BYTES = 2**20
MOST_NAME_CHARACTERS = 200

_NAME = re.compile(rf"[^\x00-\x1f\x7f-\x9f\ud800-\udfff]{{1,{MOST_NAME_CHARACTERS}}}")
_Price = Annotated[float, Field(ge=0, le=10**6)]
_Text = Annotated[str, Field(min_length=1)]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, str_strip_whitespace=True)

    agent: _Text
    name: _Text | None = None
    base_url: Annotated[str, Field(pattern=r"^https?://[^/]")] | None = None
    api_key_env: _Text | None = None
    secret_env: _Text | None = None
    input_price: _Price | None = None
    output_price: _Price | None = None
    commander: _Text | None = None
    jobs: Annotated[int, Field(ge=1, le=GAMES_AT_ONCE)] | None = None


@dataclass(frozen=True)
class Entrant:
    name: str
    contestant: Contestant
    jobs: int
    """Its most games at once."""
    prices: Prices | None = None
    commander: str | None = None

    @property
    def is_model(self) -> bool:
        return isinstance(self.contestant, ModelContestant)

    @property
    def marks(self) -> dict[str, str]:
        """What makes it this agent and no other, by part. Digests, as an address may hold a key."""
        agent, parts = self.contestant, {"agent": self.contestant.name, "commander": self.commander}
        if isinstance(agent, ModelContestant):
            parts["endpoint"] = _public_part(agent.agent.endpoint.base_url).rstrip("/")
        elif isinstance(agent, FunctionContestant):
            place, _, function = agent.name.rpartition(":")
            file = Path(place if place.endswith(".py") else f"{place.replace('.', '/')}.py")
            if (file := file.expanduser()).is_file():
                parts |= {"agent": function, "code": file.read_bytes().hex()}
        elif not isinstance(agent, BotContestant):
            parts["agent"] = _public_part(agent.name)
        return {part: digest(value).hex()[:16] for part, value in parts.items()}


def entrants_in(arguments: Sequence[str], game: str, commander: str | None) -> list[Entrant]:
    """Raises ValueError or MissingExtra, each with one line. No agent is loaded or called yet."""
    entrants = []
    for argument in arguments:
        if argument.lower().endswith(".toml") and not is_url(argument):
            entrants += _entrants_of_file(Path(argument).expanduser(), game, commander)
        else:
            entrants.append(_entrant(_Entry.model_construct(agent=argument), game, commander))
    if len(entrants) > MOST_ENTRANTS:
        raise ValueError(f"A bench takes {MOST_ENTRANTS} entrants at most.")
    name, count = Counter(entrant.name for entrant in entrants).most_common(1)[0]
    if count > 1:
        raise ValueError(f"{count} entrants are named {name}. A TOML file can name them apart.")
    return entrants


def _entrants_of_file(path: Path, game: str, commander: str | None) -> list[Entrant]:
    entrants = []
    for number, table in enumerate(_tables_in(path), 1):
        try:
            entry = _Entry.model_validate(table)
            entrants.append(_entrant(entry, game, commander, path.parent))
        except ValueError as error:
            why = _complaint(error) if isinstance(error, ValidationError) else error
            raise ValueError(f"{path}, entrant {number}: {why}") from None
    return entrants


def _tables_in(path: Path) -> list[Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_FILE_BYTES + 1)
        if len(content) > MOST_FILE_BYTES:
            raise ValueError(f"it is over {MOST_FILE_BYTES // 2**20} MiB")
        document = tomllib.loads(text_of(content))
    except OSError as error:
        raise ValueError(f"Can't read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not text in UTF-8. Save it in that encoding.") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"Can't read {path} as TOML: {error}") from None
    tables = document.pop("entrants", None)
    if document or not (tables and isinstance(tables, list)):
        other = f", and not {next(iter(document))!r:.40}" if document else ""
        raise ValueError(f"{path} should hold an [[entrants]] table for each entrant{other}.")
    return tables


def _complaint(error: ValidationError) -> str:
    """It never quotes a value, which may be a key in the wrong place."""
    faults = error.errors()
    for fault in faults:
        if fault["type"] == "extra_forbidden":
            return (
                f"{fault['loc'][0]!r:.40} is no setting. The settings are"
                f" {', '.join(_Entry.model_fields)}. A key stays in an environment variable."
            )
    if not faults[0]["loc"]:
        return "It is not a table."
    return f"{faults[0]['loc'][0]}: {faults[0]['msg']}."


def _entrant(entry: _Entry, game: str, commander: str | None, folder: Path = Path()) -> Entrant:
    name = entry.name or (_public_part(entry.agent) if is_url(entry.agent) else entry.agent)
    if not _NAME.fullmatch(name) or name.endswith(HOUSE):
        raise ValueError(
            f"A name is one line of 1 to {MOST_NAME_CHARACTERS} characters,"
            f" and doesn't end in {HOUSE.strip()}. A TOML file can give one."
        )
    contestant = _contestant(entry, folder)
    contestant.is_excused_when_down = True
    # A model's games wait on its endpoint, and the others' on this machine's cores.
    usual = GAMES_AT_ONCE if entry.agent.startswith(PREFIX) else usual_jobs({name: contestant})
    jobs = entry.jobs or min(usual, GAMES_AT_ONCE)
    return Entrant(name, contestant, jobs, _prices(entry), _commander(entry, game, commander))


def _contestant(entry: _Entry, folder: Path) -> Contestant:
    agent = entry.agent
    if agent.startswith(PREFIX):
        # OPENAI_API_KEY is for OPENAI_BASE_URL, and goes to another address only if it is named.
        key = _secret("api_key_env", entry.api_key_env) or (entry.base_url and "none")
        return ModelContestant(agent, base_url=entry.base_url, api_key=key)
    if entry.base_url or entry.api_key_env:
        raise ValueError('base_url and api_key_env are for a model, as in agent = "model:NAME".')
    if not is_url(agent) and (agent.endswith(".py") or agent.rpartition(":")[0].endswith(".py")):
        agent = str(folder / Path(agent).expanduser())
    return contestant_named(agent, secret=_secret("secret_env", entry.secret_env))


def _secret(setting: str, variable: str | None) -> str | None:
    if variable is None:
        return None
    if value := os.environ.get(variable, "").strip():
        return value
    # What doesn't look like a variable's name may be the secret itself.
    if variable.isupper() and variable.isidentifier():
        raise ValueError(f"Set the environment variable {variable}.")
    raise ValueError(f"{setting} is the name of an environment variable, and that one isn't set.")


def _prices(entry: _Entry) -> Prices | None:
    if entry.input_price is None and entry.output_price is None:
        return None
    if entry.input_price is None or entry.output_price is None:
        raise ValueError("Give both input_price and output_price, for a million tokens.")
    return Prices(entry.input_price, entry.output_price)


def _commander(entry: _Entry, game: str, usual: str | None) -> str | None:
    """A game with no commanders ignores it, so that one file serves for every game."""
    chosen, known = entry.commander or usual, commanders(game)
    if chosen and known and chosen not in known:
        raise ValueError(f"The commanders are {', '.join(known)}.")
    return chosen if known else None


def _public_part(url: str) -> str:
    """Without a password or a query."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
