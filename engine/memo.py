"""A table that fills itself. A search reads these so often that a call would cost too much."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """`memo[key]` is `work_out(key)`. When it is full, it forgets everything."""

    def __init__(self, work_out: Callable[[Key], Value], most: int = 20_000) -> None:
        self._work_out = work_out
        self._most = most

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
