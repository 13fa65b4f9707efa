/** Keeps a room's screen up to date, through any outage. The server decides what is on it. */
import { required } from "../js/dom.js";
import { markupIn } from "../js/markup.js";
import { timeLeftInWords } from "../site/countdown.js";
import { poll } from "../site/polling.js";

const LOOK_EVERY_MS = 2000;
const PATIENCE_MS = 10_000;
const PICTURE_PATIENCE_MS = 3000;
const TICK_MS = 250;

const screen = required("[data-stamp]");
const offline = required("[data-offline]");
let stamp = screen.dataset.stamp ?? "";
let serverAheadMs = Date.parse(screen.dataset.now ?? "") - Date.now();

function showClocks() {
  const now = Date.now() + serverAheadMs;
  for (const clock of screen.querySelectorAll("[data-until], [data-since]")) {
    const until = clock.getAttribute("data-until");
    const since = clock.getAttribute("data-since") ?? "";
    clock.textContent = timeLeftInWords(until ? Date.parse(until) - now : now - Date.parse(since));
  }
}

/**
 * Puts a loaded picture in its place, so that no board blinks. Only a changed board is fetched.
 * @param {HTMLImageElement} wanted
 * @returns {Promise<() => void>} does it, once the rest of the frame is ready
 */
async function readied(wanted) {
  const shown = screen.querySelector(`img[data-game="${wanted.dataset.game}"]`);
  if (shown?.isEqualNode(wanted)) return () => wanted.replaceWith(shown);
  const fresh = document.importNode(wanted);
  const hasLoaded = await Promise.race([
    fresh.decode().then(
      () => true,
      () => false,
    ),
    new Promise((resolve) => setTimeout(resolve, PICTURE_PATIENCE_MS, false)),
  ]);
  if (!hasLoaded) stamp = "stale";
  return () => wanted.replaceWith(hasLoaded ? fresh : (shown ?? fresh));
}

async function look() {
  const headers = { "X-Stamp": stamp };
  const reply = await fetch(location.href, { headers, signal: AbortSignal.timeout(PATIENCE_MS) });
  // A proxy's 404 passes, so it keeps asking. But whoever is shut out is shown nothing meanwhile.
  if (reply.status === 404) {
    screen.replaceChildren();
    stamp = "stale";
  }
  const next = reply.headers.get("X-Stamp");
  if (!next) throw new Error(`The screen's address answered ${reply.status}`);
  serverAheadMs = Date.parse(reply.headers.get("X-Now") ?? "") - Date.now();
  if (reply.status === 204) return;
  const frame = await markupIn(reply);
  stamp = next;
  for (const put of await Promise.all([...frame.images].map(readied))) put();
  screen.replaceChildren(...frame.body.childNodes);
  showClocks();
}

/** The browser lets go of the lock whenever the tab is hidden. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

showClocks();
setInterval(showClocks, TICK_MS);
stayAwake();
document.addEventListener("visibilitychange", stayAwake);
poll(
  () =>
    look().then(
      () => void (offline.hidden = true),
      () => void (offline.hidden = false),
    ),
  LOOK_EVERY_MS,
);
