import os
import tempfile
from pathlib import Path

from matches.bots.processes import serve_parent
from watch.drawing.canvas import unpack_fonts

NICENESS = 3


def prepare(folder: str) -> None:
    """A drawing process gives way to the server whenever both want a core."""
    serve_parent()
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    unpack_fonts(Path(tempfile.mkdtemp(dir=folder)))
