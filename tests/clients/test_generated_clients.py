"""Clients that are generated from a running server's OpenAPI document each play a whole game."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from standardwebhooks import Webhook

from tests.support.outsiders import needs, run
from tests.support.server import ROOT

HERE = Path(__file__).parent
NODE_MODULES = ROOT / "node_modules"


@pytest.fixture(scope="module")
def folder(server, tmp_path_factory):
    made = tmp_path_factory.mktemp("clients")
    with server.client() as anyone:
        (made / "openapi.json").write_bytes(anyone.get("/schema").raise_for_status().content)
    return made


def check_was_played_out(server, printed):
    with server.client() as anyone:
        replay = anyone.get(f"/games/{printed.strip()}/replay").raise_for_status().json()
    assert replay["endings"] == []
    assert len(replay["actions"]) > 16
    assert all("move" in action for action in replay["actions"])


def test_a_python_client_signs_up_polls_and_plays(server, folder):
    pytest.importorskip("openapi_python_client", reason="needs the dev requirements")
    (folder / "config.json").write_text('{"post_hooks": []}')
    options = "--path openapi.json --config config.json --meta none --output-path gridlock_client"
    generate = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"]
    run([*generate, *options.split()], folder)
    shutil.copy(HERE / "play.py", folder)

    check_was_played_out(server, run([sys.executable, "play.py", server.url], folder))


@pytest.fixture(scope="module")
def run_typescript(folder):
    """The client is generated and type-checked once, with every program that uses it."""
    needs("node")
    generator, tsc = (NODE_MODULES / ".bin" / name for name in ("swagger-typescript-api", "tsc"))
    if not generator.exists():
        pytest.skip("needs swagger-typescript-api: run `npm ci`")
    options = "--path openapi.json --output . --name gridlock.ts --module-name-first-tag"
    run([generator, "generate", *options.split()], folder)
    module = folder / "gridlock.ts"
    module.write_text(module.read_text().replace("// @ts-nocheck", ""))
    for program in HERE.glob("*.mts"):
        shutil.copy(program, folder)
    page = (ROOT / "docs" / "apps.md").read_text()
    (folder / "app.mts").write_text("\n".join(re.findall(r"```ts\n(.*?)```", page, re.DOTALL)))
    (folder / "package.json").write_text('{"type": "module"}')
    overrides = {"erasableSyntaxOnly": False, "typeRoots": [str(NODE_MODULES / "@types")]}
    base = str(ROOT / "examples" / "typescript" / "tsconfig.json")
    (folder / "tsconfig.json").write_text(
        json.dumps({"extends": base, "compilerOptions": overrides})
    )
    run([tsc], folder)

    loader = (NODE_MODULES / "tsx" / "dist" / "loader.mjs").as_uri()
    return lambda *arguments: run(["node", "--import", loader, *arguments], folder)


def test_a_typescript_client_signs_up_polls_and_plays(server, run_typescript):
    check_was_played_out(server, run_typescript("play.mts", server.url))


def test_an_app_that_is_made_of_the_page_s_code_works(
    server, folder, run_typescript, app_push_service
):
    def pass_on(push):
        Webhook(app_push_service.secret).verify(push.raw, dict(push.headers))
        (folder / "arriving").write_bytes(push.raw)
        (folder / "arriving").rename(folder / "push.json")
        return {}

    app_push_service.answer = pass_on
    assert run_typescript("app.mts", server.url) == "The player saw all that the page promises.\n"
