"""The tables that end a rules page, made from the types of the game's board and moves."""

import re
from collections.abc import Iterator
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, NotRequired, Union, get_args, get_origin

from typing_extensions import get_type_hints, is_typeddict

from engine.shapes import About, Shapes

_WORDS = {int: "number", str: "text", bool: "true or false", NoneType: "null"}
_HEADING = "| Key | Value | Meaning |\n| --- | --- | --- |"


class Key(NamedTuple):
    name: str
    type: Any
    about: About
    is_required: bool


@cache
def key_tables(shapes: Shapes, version: int) -> str:
    boards = _members(shapes.board)
    blocks = ["## The board's keys", *_introductions(boards), _board_table(boards, version)]
    blocks += ["## The moves' keys", "A note may be sent back or dropped."]
    for form in _members(shapes.move):
        rows = [row for key in _keys(form, version) for row in _rows(key, version)]
        blocks += [f"### {_title(form).capitalize()}", "\n".join([_HEADING, *rows])]
    return "\n\n".join(blocks) + "\n"


def _introductions(boards: tuple[Any, ...]) -> Iterator[str]:
    for board in sorted(boards, key=_title):
        label = f"**{_title(board).capitalize()}.** " if len(boards) > 1 else ""
        yield label + _docstring(board)


def _board_table(boards: tuple[Any, ...], version: int) -> str:
    keys = {key.name: key for board in boards for key in _keys(board, version)}
    rows = [_HEADING]
    for name, key in keys.items():
        having = [_title(board) for board in boards if name in board.__annotations__]
        only = f"Only in the {' and the '.join(having)}." if len(having) < len(boards) else ""
        rows += _rows(key, version, only)
    return "\n".join(rows)


def _rows(key: Key, version: int, remark: str = "") -> Iterator[str]:
    """The key's own, and one for each key inside its value that has something to say."""
    inner = next(_records_in(key.type), None)
    choices = key.about.keywords.get("enum")
    value = _described(Literal[tuple(choices)] if choices else key.type)
    meaning = (key.about.keywords.get("description"), inner and _docstring(inner), remark)
    optional = "" if key.is_required else ", if present"
    yield f"| `{key.name}` | {value}{optional} | {' '.join(filter(None, meaning))} |"
    for each in _keys(inner, version) if inner else ():
        if each.about.keywords.get("description") and each.name != "seat":
            yield from _rows(each._replace(name=f"{key.name}.{each.name}"), version)


def _keys(record: Any, version: int) -> Iterator[Key]:
    bare = get_type_hints(record)
    for name, hint in get_type_hints(record, include_extras=True).items():
        origin: object = get_origin(hint)
        annotated = get_args(hint)[0] if origin is NotRequired else hint
        about = getattr(annotated, "__metadata__", [About()])[-1]
        if about.since <= version:
            yield Key(name, bare[name], about, name in record.__required_keys__)


def _described(kind: Any) -> str:
    origin, arguments = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        return f"`{{{', '.join(kind.__annotations__)}}}`"
    if origin is Literal:
        return " or ".join(f'`"{value}"`' for value in arguments)
    if origin is list:
        return f"list of {_each(arguments[0])}"
    if origin is dict:
        return f"map to {_each(arguments[1])}"
    return " or ".join(map(_described, arguments)) if arguments else _WORDS[kind]


def _each(kind: Any) -> str:
    return f"({_described(kind)})" if len(_members(kind)) > 1 else _described(kind)


def _members(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def _records_in(kind: Any) -> Iterator[Any]:
    if is_typeddict(kind):
        yield kind
    for argument in get_args(kind):
        yield from _records_in(argument)


def _title(record: Any) -> str:
    """`TacticsSeatBoard` is the seat board."""
    return " ".join(re.findall(r"[A-Z][a-z]*", record.__name__)[1:]).lower()


def _docstring(record: Any) -> str:
    return " ".join((record.__doc__ or "").split())
