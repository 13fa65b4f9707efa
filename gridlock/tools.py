"""The toolkit's commands. They need no settings, no database and no data folder."""

import sys
from collections.abc import Callable, Sequence

from gridlock.defaults import DEFAULT_GAME


def bench(arguments: Sequence[str]) -> None:
    from toolkit.bench.command import main

    main(arguments, DEFAULT_GAME)


def duel(arguments: Sequence[str]) -> None:
    from toolkit.duel.command import main

    main(arguments, DEFAULT_GAME)


def mcp(arguments: Sequence[str]) -> None:
    from toolkit.extras import MissingExtra
    from toolkit.mcp.command import main

    try:
        main(arguments)
    except MissingExtra as missing:
        sys.exit(f"gridlock mcp: {missing}")


def play(arguments: Sequence[str]) -> None:
    from toolkit.online.command import main

    main(arguments)


def review(arguments: Sequence[str]) -> None:
    from gridlock.viewer.review_command import main

    main(arguments)


def view(arguments: Sequence[str]) -> None:
    from gridlock.viewer.command import main

    main(arguments)


TOOLS: dict[str, Callable[[Sequence[str]], None]] = {
    tool.__name__: tool for tool in (bench, duel, mcp, play, review, view)
}
