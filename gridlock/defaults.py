"""Defaults that the settings share with the commands that run without them."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DEFAULT_GAME = "tactics"
DEFAULT_HOST = "127.0.0.1"
