"""What is kept from run to run."""

from __future__ import annotations

import json
import os
import re
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from .server import Problem


class Memory:
    """A private file of facts, an agent's key among them."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    def of_server(cls, server_url: str) -> Memory:
        folder = os.environ.get("GRIDLOCK_PLAYER_DIR") or "~/.config/gridlock-player"
        address = urlsplit(server_url)
        name = re.sub(r"[^\w.-]", "_", address.netloc + address.path)
        return cls(Path(folder).expanduser() / f"{name}.json")

    def read(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.path.read_text(encoding="utf-8-sig")))
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, TypeError) as error:
            raise Problem(f"Can't read {self.path}: {error}") from None

    def keep(self, **facts: object) -> None:
        known = {**self.read(), **facts}
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Swapped in whole, so that a run that is killed can't take the key with it.
            handle, draft = tempfile.mkstemp(dir=self.path.parent)
            with os.fdopen(handle, "w") as file:
                json.dump(known, file)
            Path(draft).replace(self.path)
        except OSError as error:
            raise Problem(f"Can't write {self.path} (GRIDLOCK_PLAYER_DIR): {error}") from None
