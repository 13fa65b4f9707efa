"""Keeping a model's memos out of those of its words that may be published."""

import json
import re
from collections.abc import Iterable

QUOTED_WORDS = 4
"""A run of this many of a memo's words is a quotation, as is the whole of a shorter memo."""

_LABELLED = re.compile(
    r"""["']?\bmemo["'*]*+\s*+:\s*+("(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?|[^\n]*+)""",
    re.DOTALL | re.IGNORECASE,
)
# Chinese and Japanese have no spaces, so there each character counts as a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")


def labelled_in(text: str) -> list[str]:
    """Whatever follows `memo:`, in JSON or in prose."""
    return _LABELLED.findall(text)


def without_labelled(text: str) -> str:
    return _LABELLED.sub("", text)


def without_quotations(text: str, memos: Iterable[str]) -> str:
    """Case and punctuation are ignored. A memo put in other words can't be recognised."""
    runs = set()
    for memo in memos:
        # A model is shown its memo as JSON, and may copy the escapes.
        for form in (memo, json.dumps(memo, ensure_ascii=False)):
            own = [word.casefold() for word in _WORD.findall(form)]
            starts = range(max(len(own) - QUOTED_WORDS, 0) + 1)
            runs |= {tuple(own[start : start + QUOTED_WORDS]) for start in starts if own}
    found = list(_WORD.finditer(text))
    words = [word[0].casefold() for word in found]
    quoted = {
        place
        for length in {len(run) for run in runs}
        for start in range(len(words) - length + 1)
        if tuple(words[start : start + length]) in runs
        for place in range(start, start + length)
    }
    kept, end = [], 0
    for place in sorted(quoted):
        if place - 1 not in quoted:
            kept += [text[end : found[place].start()], "[…]"]
        end = found[place].end()
    return "".join(kept) + text[end:]
