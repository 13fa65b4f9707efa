"""Has the wheel carry three.js and the typefaces."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Vendor(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install serves the checkout's files, which the Makefile sees to.
        if version != "editable":
            script = Path(self.root) / "scripts" / "vendor.py"
            subprocess.run([sys.executable, script], check=True)
