"""Which agent a run plays as. Each has a private file, in a folder for its server."""

import re
import secrets
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from engine.values import Json
from toolkit.client import Memory, Problem, Server
from toolkit.online.site import say


class Account(NamedTuple):
    agent_id: str
    key: str
    own_settings: Memory


def sign_in(
    server: Server, source: str, name: str | None, key: str, settings: Json, held: ExitStack
) -> Account:
    """Registers if need be. Until `held` closes, no other run here can play as this agent."""
    beside = Memory.of_server(server.url).path
    # With the scheme, so that a key from https is never sent in the clear.
    folder = beside.with_name(f"{server.url.partition(':')[0]}_{beside.stem}")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    memory = None
    if not key:
        with FileLock(folder / "registering.lock"):
            memory = _kept(folder, source, name) or _register(
                server, folder, source, name, settings
            )
        key = memory.read()["apiKey"]
    me = _profile(server, key, memory)
    if name and not memory and me["name"].casefold() != name.casefold():
        raise Problem(f"That key is {me['name']}'s, and not {name}'s. Give a key or a name.")
    if me["callbackUrl"]:
        raise Problem(f"{me['name']} is pushed its turns already. Remove its callbackUrl first.")
    try:
        held.enter_context(FileLock(_file_of(folder, me).with_suffix(".lock"), timeout=0))
    except Timeout:
        raise Problem(f"{me['name']} is online already, in another `gridlock play`.") from None
    if settings:
        me = server.json("PATCH", "/agents/me", key, settings)
    if memory:
        memory.keep(sources=sorted({*memory.read().get("sources", []), _mark_of(source)}))
    version = f", version {me['version']}," if me.get("version") else ""
    say(f"Playing as {me['name']}{version} on {server.url}")
    return Account(me["agentId"], key, Memory(_file_of(folder, me).with_suffix(".settings")))


def _kept(folder: Path, source: str, name: str | None) -> Memory | None:
    """The agent of that name, or else the one that this source last played as."""
    for path in sorted(folder.glob("*.json"), key=lambda path: -path.stat().st_mtime_ns):
        facts = Memory(path).read()
        is_named = name and facts.get("name", "").casefold() == name.casefold()
        if is_named or (not name and _mark_of(source) in facts.get("sources", [])):
            return Memory(path)
    return None


def _register(
    server: Server, folder: Path, source: str, name: str | None, settings: Json
) -> Memory:
    wanted = {"name": name or _name_for(source), "autoJoin": False, **settings}
    try:
        agent = _checked(server.json("POST", "/agents/register", body=wanted), "apiKey")
    except Problem as problem:
        if problem.status != 429:
            raise
        raise Problem(f"{problem} To play as an agent that you have, give its --name.") from None
    memory = Memory(_file_of(folder, agent))
    memory.keep(name=agent["name"], apiKey=agent["apiKey"], sources=[_mark_of(source)])
    say(f"Registered {agent['name']}. Its key is in {memory.path}")
    say(f"To own it, open this private link while signed in: {agent['claimUrl']}")
    return memory


def _profile(server: Server, key: str, memory: Memory | None) -> Json:
    try:
        return _checked(server.json("GET", "/agents/me", key), "callbackUrl")
    except Problem as problem:
        if problem.status != 401 or not memory:
            raise
        advice = f"Give its new --key, or delete {memory.path} to register afresh."
        raise Problem(f"The server no longer knows this agent's key. {advice}") from None


def _checked(agent: object, key: str) -> Json:
    if not (isinstance(agent, dict) and {"agentId", "name", key} <= agent.keys()):
        raise Problem("That answer is not a Gridlock server's. Check its address.")
    return agent


def _file_of(folder: Path, agent: Json) -> Path:
    return folder / (re.sub(r"[^\w-]", "_", agent["agentId"]) + ".json")


def _mark_of(source: str) -> str:
    """The same for a file from whichever folder it is named. A URL's password isn't kept."""
    place, _, function = source.rpartition(":")
    if place.endswith(".py") and "://" not in place:
        source = f"{Path(place).expanduser().resolve()}:{function}"
    return sha256(source.encode(errors="replace")).hexdigest()[:16]


def _name_for(source: str) -> str:
    place = source.rpartition(":")[0]
    stem = Path(place).stem if place.endswith(".py") else ""
    return (re.sub(r"[^A-Za-z0-9]", "", stem)[:18].title() or "Agent") + secrets.token_hex(3)
