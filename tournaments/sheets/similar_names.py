"""Finds names in a file that may be two spellings of one player."""

import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence

FEWEST_LETTERS = 3
MOST_LETTERS = 60
MOST_COMPARED = 20


def similar_pairs(
    names: Sequence[str], rounds: Sequence[Collection[int]]
) -> Iterator[tuple[int, int]]:
    """The indexes of an earlier and a later name that are alike, and never in the same round."""
    every_round = {number for own in rounds for number in own}
    spelled = defaultdict[tuple[str, ...], deque[int]](lambda: deque(maxlen=MOST_COMPARED))
    for later, name in enumerate(names):
        if len(rounds[later]) == len(every_round):
            continue
        alike = set[int]()
        for form in _forms(name):
            alike.update(spelled[form])
            spelled[form].append(later)
        for earlier in sorted(alike):
            if not any(number in rounds[earlier] for number in rounds[later]):
                yield earlier, later


def _forms(name: str) -> set[tuple[str, ...]]:
    """Two names share one if they differ in accents, punctuation, word order or a single letter.

    Numbers must match, because Bot1 and Bot2 are meant to differ.
    """
    decomposed = unicodedata.normalize("NFKD", name[:MOST_LETTERS].casefold())
    bare = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    words, numbers = re.findall(r"[^\W\d_]+", bare), re.findall(r"\d+", bare)
    if not (words or numbers):
        return set()
    letters = "".join(words)
    forms = {letters, "".join(sorted(words))}
    if len(letters) >= FEWEST_LETTERS:
        forms.update(letters[:at] + letters[at + 1 :] for at in range(len(letters)))
    return {(form, *numbers) for form in forms}
