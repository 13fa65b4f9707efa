import json

import pytest

from scripts.vendor_three import FILES, vendor_three


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    lock = {"packages": {"node_modules/three": {"version": "1.2.3"}}}
    (tmp_path / "package-lock.json").write_text(json.dumps(lock))
    return tmp_path


def test_without_npm_one_line_says_so(checkout, capsys):
    vendor_three(checkout)
    (line,) = capsys.readouterr().out.splitlines()
    assert line.startswith("npm is not installed")
    assert not (checkout / "static").exists()


def test_the_copies_import_each_other_by_relative_path(checkout):
    package = checkout / "node_modules" / "three"
    for name in FILES:
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text("import { Ray } from 'three';")
    (package / "package.json").write_text('{"version": "1.2.3"}')
    vendor_three(checkout)
    copy = checkout / "static" / "vendor" / "three" / "OrbitControls.js"
    assert copy.read_text() == "import { Ray } from './three.module.js';"
