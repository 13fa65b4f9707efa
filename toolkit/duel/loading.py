"""From an agent's name on a command line to a contestant."""

import os

import engine
from toolkit.duel.contestant import BotContestant, Contestant
from toolkit.duel.function_agent import FunctionContestant
from toolkit.duel.model_agent import PREFIX, ModelContestant
from toolkit.signing import key_of, new_secret

FORMS = (
    f"a bot ({', '.join(engine.BOT_LEVELS)}, {engine.LEVELS[0]} to {engine.LEVELS[-1]}),"
    " file.py:function, module:function, model:NAME or a URL"
)


def contestant_named(name: str, *, bot_seconds: float = 1, secret: str | None = None) -> Contestant:
    """Raises ValueError or MissingExtra, each with one line. Nothing is loaded or called yet."""
    if name in engine.BOT_NAMES:
        return BotContestant(name, bot_seconds)
    if name.startswith(PREFIX):
        return ModelContestant(name)
    if is_url(name):
        # aiohttp takes a moment to import, and most duels don't need it.
        from toolkit.duel.webhook_agent import WebhookContestant

        secret = secret or os.environ.get("GRIDLOCK_WEBHOOK_SECRET") or new_secret()
        key_of(secret)
        return WebhookContestant(name, secret)
    if name.endswith(".py"):
        return FunctionContestant(f"{name}:choose")
    place, _, function = name.rpartition(":")
    if not (place and all(part.isidentifier() for part in function.split("."))):
        raise ValueError(f"{name!r} is no agent. An agent is {FORMS}.")
    return FunctionContestant(name)


def is_url(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))
