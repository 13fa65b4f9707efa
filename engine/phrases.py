"""English that can be said again in another language. Whoever shows it brings the catalogue."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import TypeAlias

Translate: TypeAlias = Callable[[str], str]

_SLOT = re.compile(r"%\((\w+)\)s")
_WORDS = r"\S+(?:, \S+)*"


class Phrase:
    """A template and what fills it. Import it as `_`, which is how translators' tools find it."""

    __slots__ = ("facts", "template")

    def __init__(self, template: str, **facts: object) -> None:
        self.template, self.facts = template, facts

    def __str__(self) -> str:
        return said(self, str)


def gettext_noop(text: str) -> str:
    """Marks a label for a translator. Whoever shows it does the translating."""
    return text


def said(words: object, translate: Translate) -> str:
    """A phrase is translated, and anything else is left as it is."""
    if not isinstance(words, Phrase):
        return str(words)
    facts = {name: said(fact, translate) for name, fact in words.facts.items()}
    return translate(words.template) % facts


class Phrasebook:
    """For text that is stored in English, for good. It finds the template that a text came from.

    A slot holds a word, or a list of words with commas between, and those that are in the book are
    translated. But a `nested` slot holds another phrase, and a `verbatim` one anybody's own text.
    """

    def __init__(
        self,
        *,
        nested: Collection[str] = (),
        verbatim: Collection[str] = (),
        renamed: Mapping[str, Translate] | None = None,
    ) -> None:
        self.templates: list[str] = []
        self.nested, self.verbatim, self.renamed = nested, verbatim, renamed or {}

    def add(self, template: str) -> str:
        """Bind it to `_`, and call it as the module loads. The first that fits a text is taken."""
        self.templates.append(template)
        return template

    def extended(self, templates: Iterable[str]) -> "Phrasebook":
        book = Phrasebook(nested=self.nested, verbatim=self.verbatim, renamed=self.renamed)
        book.templates = [*self.templates, *templates]
        return book

    def said(self, text: str, translate: Translate) -> str | None:
        """None if no template gives this text."""
        for template, pattern in self._patterns.items():
            if found := pattern.fullmatch(text):
                slots = found.groupdict().items()
                facts = {slot: self._fact(slot, value, translate) for slot, value in slots}
                if None not in facts.values():
                    return translate(template) % facts
        return None

    def _fact(self, slot: str, value: str, translate: Translate) -> str | None:
        if slot in self.verbatim:
            return value
        if slot in self.nested:
            return self.said(value, translate)
        words = map(self.renamed.get(slot, str), value.split(", "))
        return ", ".join(translate(word) if word in self._patterns else word for word in words)

    @cached_property
    def _patterns(self) -> dict[str, re.Pattern[str]]:
        return {template: self._pattern(template) for template in self.templates}

    def _pattern(self, template: str) -> re.Pattern[str]:
        parts = _SLOT.split(template)
        long = {*self.nested, *self.verbatim}
        parts[::2] = map(re.escape, parts[::2])
        parts[1::2] = (f"(?P<{slot}>{'.+' if slot in long else _WORDS})" for slot in parts[1::2])
        return re.compile("".join(parts), re.DOTALL)
