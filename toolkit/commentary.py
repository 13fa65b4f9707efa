"""What an agent may add to a move: its reasoning, a memo to itself, and what the move cost it."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple, cast

from toolkit.shapes import Usage

KEYS = ("reasoning", "memo", "usage")
MOST_REASONING_CHARACTERS = 8000
MOST_MEMO_CHARACTERS = 2000
MEMOS_SUFFIX = ".memos"
"""Of the private file in which a duel keeps a game's memos, beside its replay."""
MOST_USAGE = 10**9
"""Of a move's tokens, or its cost. More is no true figure, and would overflow the totals."""

_USAGE_KEYS = ("inputTokens", "outputTokens", "cost")
# Control characters would steer a terminal, and PostgreSQL stores no NUL or lone surrogate.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Commentary(NamedTuple):
    """None stands for what the move didn't carry. An empty memo wipes the one before."""

    reasoning: str | None = None
    memo: str | None = None
    usage: Usage | None = None

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value is not None}


def commentary_in(sent: Mapping[str, Any]) -> Commentary:
    """It refuses nothing: what is too long is cut, and what is of the wrong type is dropped."""
    return Commentary(
        _text(sent.get("reasoning"), MOST_REASONING_CHARACTERS) or None,
        _text(sent.get("memo"), MOST_MEMO_CHARACTERS),
        _usage(sent.get("usage")),
    )


def without_commentary(sent: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in sent.items() if key not in KEYS}


def total_usage(usages: Iterable[Usage | None]) -> Usage | None:
    """It has only the keys that one of them has."""
    total: dict[str, float] = {}
    for usage in usages:
        for key, amount in cast("dict[str, float]", usage or {}).items():
            total[key] = total.get(key, 0) + amount
    return cast("Usage", total) or None


def cost_in_words(cost: float) -> str:
    """With no currency, which is not known here. A game can cost a fraction of a cent."""
    if cost >= 0.1 or not cost:
        return f"{cost:,.2f}"
    return f"{Decimal(f'{cost:.2g}'):f}"


def _text(value: object, most: int) -> str | None:
    return _UNSAFE.sub("", value[:most]) if isinstance(value, str) else None


def _usage(value: object) -> Usage | None:
    if not isinstance(value, dict):
        return None
    usage = {}
    for key in _USAGE_KEYS:
        amount: Any = value.get(key)
        if type(amount) not in (int, float) or not 0 <= amount <= MOST_USAGE:
            continue
        if key == "cost":
            usage[key] = amount
        elif amount == int(amount):
            usage[key] = int(amount)
    return cast("Usage", usage) or None
