"""The process in which an author's function runs: a JSON line in for each turn, and one out."""

import asyncio
import importlib
import inspect
import json
import os
import signal
import sys
import traceback
from collections.abc import Callable
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from types import ModuleType
from typing import Any, TextIO

MOST_FAILURE_CHARACTERS = 4000


class NotFound(Exception):
    pass


def main(name: str) -> None:
    asked, answers = _take_pipes()
    turns: SimpleQueue[str] = SimpleQueue()
    Thread(target=_listen, args=[asked, turns], daemon=True).start()
    # Last in line, so that `import engine` works from a checkout too, and shadows nothing.
    sys.path.append(str(Path(__file__).resolve().parents[2]))
    try:
        choose = _load(name)
    except Exception as error:
        print(json.dumps({"failure": _in_one_line(error)}), file=answers)
        return
    print(json.dumps({"value": None}), file=answers)
    runner = asyncio.Runner()
    while True:
        try:
            move = choose(json.loads(turns.get()))
            value = runner.run(move) if inspect.iscoroutine(move) else move
            answer = json.dumps({"value": value}, default=_plain)
        except Exception as error:
            answer = _failure(error)
        print(answer, file=answers)


def _listen(asked: TextIO, turns: SimpleQueue[str]) -> None:
    """If the referee is killed, this ends an agent that is still thinking, and all it started."""
    for line in asked:
        turns.put(line)
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)


def _take_pipes() -> tuple[TextIO, TextIO]:
    """What the agent prints then goes to the terminal, and it can't read the referee's words."""
    turns, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return turns, answers


def _load(name: str) -> Callable[[Any], Any]:
    place, _, attribute = name.rpartition(":")
    # For a file, the current folder comes last, as its modules may be another agent's.
    sys.path.insert(len(sys.path) if place.endswith(".py") else 0, str(Path.cwd()))
    module = _module_at(Path(place)) if place.endswith(".py") else importlib.import_module(place)
    function: object = module
    for part in attribute.split("."):
        function = getattr(function, part, None)
    if not callable(function):
        raise NotFound(f"{place} has no function named {attribute}")
    return function


def _module_at(path: Path) -> ModuleType:
    path = path.expanduser().resolve()
    spec = spec_from_file_location(path.stem, path)
    if not (path.is_file() and spec and spec.loader):
        raise NotFound(f"there is no file {path}")
    sys.path.insert(0, str(path.parent))
    module = module_from_spec(spec)
    sys.modules.setdefault(spec.name, module)
    spec.loader.exec_module(module)
    return module


def _plain(value: Any) -> Any:
    """Learners' moves often hold NumPy's or PyTorch's numbers."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"a move can't hold a {type(value).__name__}: it must be JSON")
    return value.tolist()


def _agents_frames(error: Exception) -> list[traceback.FrameSummary]:
    return [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename != __file__ and "importlib" not in frame.filename
    ]


def _in_one_line(error: Exception) -> str:
    if isinstance(error, NotFound):
        return str(error)
    where = "".join(f" ({at.filename}, line {at.lineno})" for at in _agents_frames(error)[:1])
    return f"{type(error).__name__}: {' '.join(str(error).split()):.300}{where}"


def _failure(error: Exception) -> str:
    lines = [*traceback.format_list(_agents_frames(error)), *traceback.format_exception_only(error)]
    report = "".join(lines).rstrip()[-MOST_FAILURE_CHARACTERS:]
    return json.dumps({"failure": f"it crashed\n{report}"})


if __name__ == "__main__":
    main(sys.argv[1])
