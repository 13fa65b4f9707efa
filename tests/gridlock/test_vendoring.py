import json

import pytest

from scripts.vendor import PACKAGES, vendor


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    lock = {"packages": {f"node_modules/{name}": {"version": "1.2.3"} for name in PACKAGES}}
    (tmp_path / "package-lock.json").write_text(json.dumps(lock))
    return tmp_path


def test_without_npm_one_line_says_so(checkout, capsys):
    vendor(checkout)
    (line,) = capsys.readouterr().out.splitlines()
    assert line.startswith("npm is not installed")
    assert not (checkout / "static").exists()


def test_the_copies_import_each_other_by_relative_path(checkout):
    for name, files in PACKAGES.items():
        package = checkout / "node_modules" / name
        for file in ("LICENSE", *files):
            (package / file).parent.mkdir(parents=True, exist_ok=True)
            (package / file).write_text("import { Ray } from 'three';")
        (package / "package.json").write_text('{"version": "1.2.3"}')
    vendor(checkout)
    copy = checkout / "static" / "vendor" / "three" / "OrbitControls.js"
    assert copy.read_text() == "import { Ray } from './three.module.js';"
