"""History is stored, cached and shared in English. It is translated last, for each reader."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

from django.conf import settings
from django.utils import translation

import engine
from engine.phrases import Phrasebook
from toolkit import endings

Reply = TypeVar("Reply", bound=Mapping[str, Any])


def with_history_in(language: str, game_name: str, reply: Reply) -> Reply:
    """For a turn, or anything else that has `recentMoves`. The one given is not changed."""
    if language == settings.LANGUAGE_CODE:
        return reply
    lines = history_in(language, game_name, reply["recentMoves"])
    return cast("Reply", {**reply, "recentMoves": lines})


def history_in(language: str, game_name: str, lines: Iterable[str]) -> list[str]:
    if language == settings.LANGUAGE_CODE:
        return [*lines]
    return [_line_in(language, game_name, line) for line in lines]


def _line_in(language: str, game_name: str, line: str) -> str:
    number, colon, told = line.partition(": ")
    said = "; ".join(_clause_in(language, game_name, clause) for clause in told.split("; "))
    return number + colon + said[:1].upper() + said[1:]


@lru_cache(maxsize=20_000)
def _clause_in(language: str, game_name: str, clause: str) -> str:
    """One that an earlier release worded otherwise stays in English."""
    # A line's first word was given a capital. A name, such as X or E5, has its own.
    plain = clause[0].lower() + clause[1:] if clause[:2].isalpha() else clause
    with translation.override(language):
        return phrases_of(game_name).said(plain, translation.gettext) or clause


@cache
def phrases_of(game_name: str) -> Phrasebook:
    return engine.games[game_name].phrases.extended(endings.CLAUSES)
