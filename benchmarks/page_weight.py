"""What does the game page cost a browser: in bytes, in draw calls and in memory?

    python benchmarks/page_weight.py

It starts a throwaway server, needs Chromium and three.js (`make vendor`), and exits with 1 if a
figure is over its target.
"""

import gzip
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from random import Random
from secrets import token_urlsafe

import httpx
from playwright.sync_api import Browser, Page, Response, sync_playwright

import engine

BROWSERS = (os.environ.get("CHROMIUM", ""), "chromium-headless-shell", "chromium")
MOST_KB = 100
# Some scripts are fetched only once the board is drawn.
LATECOMERS_MS = 2000
# English needs no catalogue of translations.
LANGUAGES = ("en", "es")
MOST_DRAW_CALLS = 49
MOST_GROWTH = 1.1
ACTIONS = 60
WARM_UP, REPLAYS = 10, 100

# Counts WebGL's own calls, so that the page's word is not taken for it. A draw is counted and not
# carried out: in software it is most of the run's time, and it allocates nothing that is measured.
WATCH_WEBGL = """
    window.gl = {calls: 0, mostCalls: 0, held: 0};
    const webgl = WebGL2RenderingContext.prototype;
    for (const what of ["Arrays", "Elements", "ArraysInstanced", "ElementsInstanced"])
        webgl[`draw${what}`] = () => void gl.calls++;
    const count = (name, by) => {
        const real = webgl[name];
        webgl[name] = function (...given) {
            gl.held += by;
            return real.apply(this, given);
        };
    };
    for (const what of ["Buffer", "Texture", "Program", "VertexArray", "Framebuffer"]) {
        count(`create${what}`, 1);
        count(`delete${what}`, -1);
    }
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => request((time) => {
        gl.calls = 0;
        draw(time);
        gl.mostCalls = Math.max(gl.mostCalls, gl.calls);
    });
"""
# From the start to the end in six steps, from another viewpoint, then to flat and back.
REPLAY = """async ([round, last]) => {
    const $ = (selector) => document.querySelector(selector);
    const set = (selector, value, event) => {
        $(selector).value = value;
        $(selector).dispatchEvent(new Event(event));
    };
    const until = async (isSo) => {
        while (!isSo()) await new Promise((resume) => setTimeout(resume));
    };
    const view = ["all", "0", "1", "2", "3"][round % 5];
    set("#viewpoint", view, "change");
    await until(() => $("#replay").dataset.view === view);
    for (let at = round % 10; at <= last; at += 10) {
        set("#scrubber", at, "input");
        await until(() => $("#replay").dataset.at === String(at));
    }
    $("#dimensions").click();
    $("#dimensions").click();
    await until(() => $("#scene canvas").dataset.at === $("#replay").dataset.at);
}"""


@contextmanager
def throwaway_site() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        env = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
        env |= {"GRIDLOCK_DATA_DIR": folder, "GRIDLOCK_RATE_LIMITS": "off"}
        manage = Path(__file__).resolve().parent.parent / "manage.py"
        command = [sys.executable, "-u", str(manage), "serve", "--port", "0", "--no-demo"]
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                found = (re.search(r"Gridlock is at (\S+)", line) for line in server.stdout or ())
                yield next(filter(None, found))[1]
            finally:
                server.send_signal(signal.SIGINT)


def person(site: str, name: str) -> httpx.Client:
    api = httpx.Client(base_url=f"{site}/api/v1", timeout=60, trust_env=False)
    body = {"username": name, "email": f"{name}@example.com", "password": token_urlsafe()}
    reply = api.post(f"{site}/_allauth/app/v1/auth/signup", json=body).raise_for_status()
    api.headers["X-Session-Token"] = reply.json()["meta"]["session_token"]
    return api


def heaviest_game(api: httpx.Client, rival: httpx.Client, game: str) -> str:
    """A rated, slow game between people loads the most: ratings, phrases, waiting and pushes."""
    terms = {"game": game, "rated": True, "turnSeconds": 86_400, "waitForAll": True}
    challenge = api.post("/challenges", json=terms).raise_for_status().json()["challengeId"]
    started = rival.post(f"/challenges/{challenge}/accept").raise_for_status().json()
    return f"/games/{started['gameId']}"


def finished_large_game(api: httpx.Client) -> str:
    """Every kind of move is as likely as any other, so the board fills with specials."""
    created = api.post(
        "/sandbox/create", json={"game": "ultimate", "players": 4, "opponent": "self"}
    )
    path, chance = f"/games/{created.raise_for_status().json()['gameId']}", Random(1)
    turn = api.get(f"{path}/state").json()
    for _ in range(ACTIONS):
        free = [move for move in turn["validMoves"] if not move.get("pay")]
        kind = chance.choice(sorted({move["type"] for move in free}))
        move = chance.choice([move for move in free if move["type"] == kind])
        turn = api.post(f"{path}/move", json={**move, "nonce": turn["nonce"]}).json()
    for seat in range(3):
        api.post(f"{path}/resign?seat={seat}").raise_for_status()
    return path


def kilobytes_loaded(page: Page, path: str, ready: str) -> tuple[float, float]:
    """Script and style, each file gzipped: the site's own, and three.js."""
    responses: list[Response] = []
    page.on("response", lambda response: responses.append(response))
    page.goto(path)
    page.wait_for_selector(ready, state="attached", timeout=180_000)
    page.wait_for_timeout(LATECOMERS_MS)
    sizes = {
        response.url: len(gzip.compress(response.body())) / 1000
        for response in responses
        if response.request.resource_type in ("script", "stylesheet")
    }
    three = sum(size for url, size in sizes.items() if "/vendor/three/" in url)
    return sum(sizes.values()) - three, three


def playing_pages_are_light(browser: Browser, site: str, api: httpx.Client) -> bool:
    are_light, rival = True, person(site, "Bob")
    for game in engine.games:
        paths = {"Playing": heaviest_game(api, rival, game), "Learning": f"/learn/{game}"}
        for (doing, path), language in product(paths.items(), LANGUAGES):
            with browser.new_context(base_url=site, locale=language) as context:
                token = api.headers["X-Session-Token"]
                context.add_cookies([{"name": "sessionid", "value": token, "url": site}])
                own, three = kilobytes_loaded(context.new_page(), path, "[role=gridcell]")
            weight = f"{own:.1f} KB (under {MOST_KB}), {three:.0f} KB of three.js"
            print(f"{doing} {game} ({language}): {weight}")
            are_light &= own < MOST_KB and not three
    return are_light


def the_3d_view_is_lean(browser: Browser, site: str, path: str) -> bool:
    page = browser.new_page(
        base_url=site, viewport={"width": 320, "height": 480}, reduced_motion="reduce"
    )
    page.add_init_script(WATCH_WEBGL)
    own, three = kilobytes_loaded(page, path, "#scene canvas[data-at]")
    print(f"Watching in 3D: {own:.0f} KB, and {three:.0f} KB of three.js")
    devtools = page.context.new_cdp_session(page)

    def held_after(replays: int) -> dict[str, float]:
        for number in range(replays):
            page.evaluate(REPLAY, [number, ACTIONS])
        devtools.send("HeapProfiler.collectGarbage")
        return {
            "heap, KB": devtools.send("Runtime.getHeapUsage")["usedSize"] / 1000,
            "DOM nodes": devtools.send("Memory.getDOMCounters")["nodes"],
            "WebGL objects": page.evaluate("gl.held"),
        }

    before, after = held_after(WARM_UP), held_after(REPLAYS)
    calls: int = page.evaluate("gl.mostCalls")
    print(f"729 cells: {calls} draw calls in the busiest frame (at most {MOST_DRAW_CALLS})")
    for name, was in before.items():
        print(
            f"{REPLAYS} replays, {name}: {was:.0f} to {after[name]:.0f} ({after[name] / was:.2f})"
        )
    is_flat = all(after[name] <= MOST_GROWTH * was for name, was in before.items())
    return is_flat and calls <= MOST_DRAW_CALLS


def main() -> int:
    with throwaway_site() as site, sync_playwright() as playwright:
        api = person(site, "Alice")
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, BROWSERS)), None),
            args=["--disable-gpu", "--enable-unsafe-swiftshader"],
        )
        is_light = playing_pages_are_light(browser, site, api)
        is_lean = the_3d_view_is_lean(browser, site, finished_large_game(api))
    return 0 if is_light and is_lean else 1


if __name__ == "__main__":
    sys.exit(main())
