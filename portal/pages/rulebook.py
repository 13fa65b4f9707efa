"""A game's rules.md as HTML, with captioned pictures and a table of contents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.token import Token

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# What scrolls sideways on a phone must be reachable by keyboard.
_SCROLLER = '<div class="scroller" tabindex="0">'


class Heading(NamedTuple):
    level: int
    anchor: str
    text: str


@dataclass(frozen=True)
class Rulebook:
    html: SafeString
    """Without the title, which the page sets itself."""
    contents: list[Heading]


@lru_cache(maxsize=32)
def rulebook(markdown: str) -> Rulebook:
    tokens = _MARKDOWN.parse(markdown)
    if tokens and tokens[0].tag == "h1":
        tokens = tokens[3:]
    contents = _anchor_headings(tokens)
    html = _MARKDOWN.renderer.render(list(_dressed(tokens)), _MARKDOWN.options, {})
    return Rulebook(mark_safe(html), contents)


def _anchor_headings(tokens: Sequence[Token]) -> list[Heading]:
    headings: list[Heading] = []
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            text = "".join(child.content for child in tokens[index + 1].children or ())
            anchor = slugify(text, allow_unicode=True)
            if not anchor or any(heading.anchor == anchor for heading in headings):
                anchor = f"{anchor}-{len(headings)}"
            token.attrSet("id", anchor)
            headings.append(Heading(int(token.tag[1]), anchor, text))
    return headings


def _dressed(tokens: Sequence[Token]) -> Iterator[Token]:
    for index, token in enumerate(tokens):
        if token.type == "paragraph_open" and (images := _only_images(tokens[index + 1])):
            tokens[index + 1].children = []
            tokens[index + 2].hidden = True
            yield _raw(_figures(images))
        elif token.type in ("fence", "code_block"):
            yield from (_raw(_SCROLLER), token, _raw("</div>"))
        elif token.type == "table_open":
            token.attrSet("class", "table")
            yield from (_raw(_SCROLLER), token)
        elif token.type == "table_close":
            yield from (token, _raw("</div>"))
        else:
            # A column's alignment comes as an inline style, which the site's policy forbids.
            if style := token.attrs.pop("style", None):
                token.attrSet("class", str(style).replace("text-align:", "align-"))
            yield token


def _only_images(inline: Token) -> list[Token]:
    shown = [each for each in inline.children or () if each.type == "image" or each.content.strip()]
    return shown if all(each.type == "image" for each in shown) else []


def _figures(images: Sequence[Token]) -> str:
    figure = (
        '<figure><img class="board-picture" src="{0}" alt="{1}" loading="lazy">'
        '<figcaption aria-hidden="true">{1}</figcaption></figure>'
    )
    figures = format_html_join("", figure, ((each.attrs["src"], each.content) for each in images))
    return format_html('<div class="figures">{}</div>', figures)


def _raw(html: str) -> Token:
    return Token("html_block", "", 0, content=html)
