"""A finished game's files."""

import json
from pathlib import Path

from toolkit.commentary import MEMOS_SUFFIX
from toolkit.duel.playing import Memos
from toolkit.shapes import Replay


def save_replay(path: Path, replay: Replay, memos: Memos | None) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if memos:
        private = path.with_suffix(MEMOS_SUFFIX)
        private.touch(mode=0o600)
        private.write_text(json.dumps(memos.by_action) + "\n", encoding="utf-8")
    write_whole(path, json.dumps(replay).encode() + b"\n")


def write_whole(path: Path, content: bytes) -> None:
    """A run that is killed leaves the old file or the new one, and never half of one."""
    draft = path.with_name(f"{path.name}.part")
    draft.write_bytes(content)
    draft.replace(path)
