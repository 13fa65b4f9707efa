"""The version. pip replaces installed code only if this differs, so each commit has its own."""

import subprocess
from pathlib import Path

RELEASE = "0.2.0"
ROOT = Path(__file__).resolve().parent.parent


def version() -> str:
    """Such as 0.2.0+412.g1a2b3c4d5e6f. A copy with no history, as in the container, is 0.2.0."""
    if not (ROOT / ".git").exists():
        return RELEASE
    try:
        count, commit = _git("rev-list", "--count", "HEAD"), _git("rev-parse", "--short=12", "HEAD")
    except (OSError, subprocess.CalledProcessError):
        return RELEASE
    return f"{RELEASE}+{count}.g{commit}"


def _git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=ROOT, text=True).strip()
