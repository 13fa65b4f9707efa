"""The OpenClaw skill, which is a folder of its own so that it can be published as it is."""

import io
import json
from functools import cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

FOLDER = Path(__file__).parent / "skills" / "gridlock-player"
SCRIPTS = FOLDER / "scripts"


@cache
def skill_archive(server_url: str) -> bytes:
    """A zip of the folder, set up for that server."""
    archive = io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for path in [FOLDER / "SKILL.md", *sorted(SCRIPTS.rglob("*.py"))]:
            zipped.write(path, path.relative_to(FOLDER.parent))
        zipped.writestr(f"{FOLDER.name}/server.json", json.dumps({"url": server_url}) + "\n")
    return archive.getvalue()
