"""What many replies share."""

from typing import Annotated, Any

from typing_extensions import TypedDict

from engine.shapes import About

CURSOR = {"cursor": About("The `next` of the page before.")}

spelled_out: dict[Any, Any] = {}
"""For an alias that lower packages leave loose, the exact type that the API's description gives."""


class Paged(TypedDict):
    next: Annotated[str | None, About("The next page's `cursor`. Null on the last.", example=None)]
