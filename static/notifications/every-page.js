/** Installs the service worker, and tells the server when the player is looking. */
import { csrfToken } from "../js/api.js";
import { stored } from "../js/storage.js";

const EVERY_MS = 10_000;
// A page that is left open on a desk is not being looked at.
const IDLE_AFTER_MS = 120_000;

/** Whose pushes this browser gets, or got until they signed out. */
export const subscriber = stored("localStorage", "subscriber");
/** Empty for a stranger. Undefined on a page that can't tell, such as an outage's. */
export const playerId = document.querySelector("meta[name=player]")?.getAttribute("content");
/** Undefined where there are no service workers, as on a site without HTTPS. */
export const registering = navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

let touchedAt = Date.now();
let wasLooking = false;
let isHeeded = true;

/** @param {boolean} looking */
async function report(looking) {
  const hasChanged = looking !== wasLooking;
  wasLooking = looking;
  if (looking && hasChanged) void closeWhatIsShownHere();
  if (!isHeeded || !(looking || hasChanged)) return;
  const gameId = location.pathname.match(/^\/games\/(\w+)$/)?.[1];
  try {
    const reply = await fetch("/api/v1/me/looking", {
      method: "PUT",
      headers: { "X-CSRFToken": csrfToken() },
      body: JSON.stringify({ looking, gameId }),
      keepalive: true,
    });
    if (reply.status < 429) isHeeded = (await reply.json()).isHeeded;
  } catch {
    // The next report is soon.
  }
}

const reportNow = () => report(!document.hidden && Date.now() - touchedAt < IDLE_AFTER_MS);

/** This browser has just become one that is pushed to. */
export function resumeReports() {
  isHeeded = true;
  void reportNow();
}

function wake() {
  touchedAt = Date.now();
  if (wasLooking === document.hidden) void reportNow();
}

async function closeWhatIsShownHere() {
  const worker = await registering;
  if (!worker?.active || !subscriber.load()) return;
  for (const each of await worker.getNotifications({ tag: location.pathname })) each.close();
}

if (playerId) {
  for (const type of ["visibilitychange", "pointerdown", "pointermove", "keydown", "wheel"]) {
    document.addEventListener(type, wake, { passive: true });
  }
  setInterval(reportNow, EVERY_MS);
  void reportNow();
}
if (subscriber.load()) import("./subscription.js").then((loaded) => loaded.keepInStep());
if (document.querySelector("[data-push-offer]")) import("./offer.js");
