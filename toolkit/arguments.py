"""Kinds of argument that the toolkit's commands share."""

import json
import math
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any

MOST_JOBS = 256
MOST_SECONDS = 3 * 24 * 3600


def whole(least: int, most: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not (text.isascii() and text.isdigit() and least <= int(text) <= most):
            raise ArgumentTypeError(f"it is a whole number from {least} to {most}")
        return int(text)

    return whole_number


def seconds(text: str) -> float:
    if not 0 < (amount := _number(text)) <= MOST_SECONDS:
        raise ArgumentTypeError(f"it is a number above 0, and at most {MOST_SECONDS}")
    return int(amount) if amount.is_integer() else amount


def cost(text: str) -> float:
    if not 0 <= (amount := _number(text)) < math.inf:
        raise ArgumentTypeError("it is a number, such as 2.50")
    return amount


def option(text: str) -> tuple[str, Any]:
    name, has_value, value = text.partition("=")
    if not has_value:
        raise ArgumentTypeError("write it as NAME=VALUE")
    return name, json_or_text(value)


def json_or_text(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
