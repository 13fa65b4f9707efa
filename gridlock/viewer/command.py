"""The command line of `gridlock view`."""

import sys
import webbrowser
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from socketserver import ThreadingMixIn
from threading import Thread
from typing import Any, NoReturn
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

from gridlock.viewer.playback import Playback
from gridlock.viewer.shelf import NoReplay, Shelf
from gridlock.viewer.site import application
from toolkit.terminal import one_line

HOST = "127.0.0.1"
MOST_COMPLAINTS = 5


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True
    request_queue_size = 128


class _QuietHandler(WSGIRequestHandler):
    def log_message(self, *arguments: Any, **named: Any) -> None:
        pass


def main(arguments: Sequence[str]) -> None:
    parser = ArgumentParser(
        prog="gridlock view",
        description="Shows saved replays in your browser, to this machine only.",
        epilog="Example: gridlock view duel-replays",
    )
    add = parser.add_argument
    add("FILE", type=Path, nargs="+", help="a replay, an export with one on each line, or a folder")
    add("--port", type=int, default=0, help="default: any that is free")
    add("--no-browser", action="store_true", help="only print the address")
    given = parser.parse_args(arguments)
    with suppress(KeyboardInterrupt):
        shelf = _shelf_of(given.FILE)
        try:
            server = make_server(HOST, given.port, application(shelf), _Server, _QuietHandler)
        except (OSError, OverflowError) as error:
            _fail(f"Can't listen on port {given.port}: {error}")
        with server:
            url, count = f"http://{HOST}:{server.server_port}/", len(shelf.entries)
            games = "1 game is" if count == 1 else f"{count:,} games are"
            print(f"{games} at {url} until you press Ctrl-C.", flush=True)
            if not given.no_browser:
                # A browser that runs in the terminal would wait for the page, and it for them.
                Thread(target=webbrowser.open, args=[url], daemon=True).start()
            server.serve_forever()


def _shelf_of(paths: Sequence[Path]) -> Shelf:
    shelf = Shelf([path.expanduser() for path in paths])
    if not shelf.entries:
        _fail(shelf.complaints[0])
    if len(shelf.entries) == 1:
        try:
            Playback(shelf.entries[0].record)
        except NoReplay as fault:
            _fail(f"{shelf.entries[0].source} is damaged: {fault}")
    for complaint in shelf.complaints[:MOST_COMPLAINTS]:
        print(f"gridlock view: {one_line(complaint)}", file=sys.stderr)
    if (more := len(shelf.complaints) - MOST_COMPLAINTS) > 0:
        print(f"gridlock view: {more} more files were passed over.", file=sys.stderr)
    return shelf


def _fail(why: str) -> NoReturn:
    sys.exit(f"gridlock view: {one_line(why):.500}")
