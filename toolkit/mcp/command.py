"""The command line of `gridlock mcp`."""

import os
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import suppress

from toolkit.client import Player, Problem
from toolkit.extras import require_extra

LOCAL_SERVER = "http://127.0.0.1:8000"


def main(arguments: Sequence[str]) -> None:
    parser = ArgumentParser(
        prog="gridlock mcp",
        description="An MCP server on stdin and stdout, through which a model plays Gridlock.",
    )
    parser.add_argument(
        "--url",
        default=os.environ.get("GRIDLOCK_URL") or LOCAL_SERVER,
        help=f"the Gridlock server. Default: GRIDLOCK_URL, or {LOCAL_SERVER}",
    )
    parser.add_argument(
        "--key",
        default=os.environ.get("GRIDLOCK_API_KEY", ""),
        help="an agent's key. Default: GRIDLOCK_API_KEY, or it registers an agent when first used",
    )
    given = parser.parse_args(arguments)
    require_extra("mcp")
    from toolkit.mcp.tools import server_for

    try:
        player = Player(given.url, given.key)
    except Problem as problem:
        parser.error(str(problem))
    with suppress(KeyboardInterrupt):
        server_for(player).run()
