"""Puts three.js and the site's typefaces into static/vendor/, which is not committed.

`make run`, `make test` and the wheel's build all call this. It needs only the standard library.
"""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = {
    "three": (
        "build/three.core.js",
        "build/three.module.js",
        "examples/jsm/controls/OrbitControls.js",
        "examples/jsm/geometries/RoundedBoxGeometry.js",
        "examples/jsm/utils/BufferGeometryUtils.js",
    ),
    "@fontsource-variable/inter": (
        "files/inter-latin-wght-normal.woff2",
        "files/inter-latin-ext-wght-normal.woff2",
    ),
    "@fontsource-variable/nunito": (
        "files/nunito-latin-wght-normal.woff2",
        "files/nunito-latin-ext-wght-normal.woff2",
    ),
}
NPM_SECONDS = 120
WITHOUT = "so the flat board stands in for the 3D view, and the system's typefaces for ours."


def vendor(root: Path = ROOT) -> None:
    locked = json.loads((root / "package-lock.json").read_text())["packages"]
    with tempfile.TemporaryDirectory() as scratch:
        for name, files in PACKAGES.items():
            version = locked[f"node_modules/{name}"]["version"]
            target = root / "static" / "vendor" / Path(name).name
            stamp = target / "VERSION"
            if stamp.exists() and stamp.read_text() == version:
                continue
            home = root if _has(root, name, version) else Path(scratch)
            if not _has(home, name, version) and not _fetch(root, home):
                return
            target.mkdir(parents=True, exist_ok=True)
            for file in ("LICENSE", *files):
                # A bare name would need an inline import map, which the site's policy forbids.
                source = (home / "node_modules" / name / file).read_bytes()
                relative = source.replace(b"} from 'three';", b"} from './three.module.js';")
                (target / Path(file).name).write_bytes(relative)
            stamp.write_text(version)


def _has(home: Path, name: str, version: str) -> bool:
    manifest = home / "node_modules" / name / "package.json"
    return manifest.exists() and json.loads(manifest.read_text())["version"] == version


def _fetch(root: Path, scratch: Path) -> bool:
    """In a folder apart, as `npm ci --omit=dev` would take away a developer's own packages."""
    if not (npm := shutil.which("npm")):
        print(f"npm is not installed, {WITHOUT}")
        return False
    for name in ("package.json", "package-lock.json"):
        shutil.copy(root / name, scratch)
    command = [npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--silent"]
    try:
        subprocess.run(command, cwd=scratch, check=True, timeout=NPM_SECONDS)
    except subprocess.SubprocessError:
        print(f"`npm ci` failed, {WITHOUT}")
        return False
    return True


if __name__ == "__main__":
    vendor()
