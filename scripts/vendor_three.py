"""Puts the parts of three.js that the 3D view uses into static/vendor/, which is not committed.

`make run`, `make test` and the wheel's build all call this. It needs only the standard library.
"""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FILES = (
    "LICENSE",
    "build/three.core.js",
    "build/three.module.js",
    "examples/jsm/controls/OrbitControls.js",
    "examples/jsm/geometries/RoundedBoxGeometry.js",
    "examples/jsm/utils/BufferGeometryUtils.js",
)
NPM_SECONDS = 120
WITHOUT_3D = "so three.js is missing and the flat board stands in for the 3D view."


def vendor_three(root: Path = ROOT) -> None:
    lock = json.loads((root / "package-lock.json").read_text())
    version = lock["packages"]["node_modules/three"]["version"]
    target = root / "static" / "vendor" / "three"
    stamp = target / "VERSION"
    if stamp.exists() and stamp.read_text() == version:
        return
    with tempfile.TemporaryDirectory() as scratch:
        package = _installed(root, version) or _fetched(root, Path(scratch))
        if package is None:
            return
        target.mkdir(parents=True, exist_ok=True)
        for name in FILES:
            # A bare name would need an inline import map, which the site's policy forbids.
            source = (package / name).read_bytes()
            relative = source.replace(b"} from 'three';", b"} from './three.module.js';")
            (target / Path(name).name).write_bytes(relative)
    stamp.write_text(version)


def _installed(root: Path, version: str) -> Path | None:
    manifest = root / "node_modules" / "three" / "package.json"
    is_there = manifest.exists() and json.loads(manifest.read_text())["version"] == version
    return manifest.parent if is_there else None


def _fetched(root: Path, scratch: Path) -> Path | None:
    """In a folder apart, as `npm ci --omit=dev` would take away a developer's own packages."""
    if not (npm := shutil.which("npm")):
        print(f"npm is not installed, {WITHOUT_3D}")
        return None
    for name in ("package.json", "package-lock.json"):
        shutil.copy(root / name, scratch)
    command = [npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--silent"]
    try:
        subprocess.run(command, cwd=scratch, check=True, timeout=NPM_SECONDS)
    except subprocess.SubprocessError:
        print(f"`npm ci` failed, {WITHOUT_3D}")
        return None
    return scratch / "node_modules" / "three"


if __name__ == "__main__":
    vendor_three()
