/** Keeps a tournament's page up to date. */
import { all, required } from "../js/dom.js";
import { fetchMarkup } from "../js/markup.js";
import "../site/confirm.js";
import { showLocalTimes } from "../site/local-times.js";
import { poll } from "../site/polling.js";
import { showCountdowns } from "./countdowns.js";

const EVERY_MS = 2000;
const EVERY_MS_ONCE_OVER = 6000;
// A large table changes all the time, and costs the server more to draw.
const MS_PER_ENTRANT = 10;
const LONGEST_MS = 15_000;

const event = required("[data-stamp]");
/** The server's own text for each live part, or its key, from before any script touched it. */
const drawn = new Map(all("[data-live]", event).map((part) => [part.id, versionOf(part)]));

/** @param {Element} part */
function versionOf(part) {
  return part.getAttribute("data-live") || new XMLSerializer().serializeToString(part);
}

async function refresh() {
  const headers = { "X-Stamp": event.dataset.stamp ?? "" };
  const fresh = required("[data-stamp]", await fetchMarkup(location.href, { headers }));
  const isWhole = all("[data-live]", fresh).map(redraw).every(Boolean);
  if (isWhole) event.dataset.stamp = fresh.dataset.stamp;
  event.dataset.status = fresh.dataset.status;
  showLocalTimes();
  showCountdowns();
}

/**
 * False if it must wait, because the reader has one of its sums open.
 * @param {Element} fresh
 */
function redraw(fresh) {
  const part = required(`#${fresh.id}`);
  if (drawn.get(fresh.id) === versionOf(fresh)) return true;
  if (part.querySelector(":popover-open")) return false;
  drawn.set(fresh.id, versionOf(fresh));
  const focused = part.contains(document.activeElement) ? document.activeElement?.id : "";
  const scrolled = part.querySelector(".bracket")?.scrollLeft ?? 0;
  part.replaceChildren(...fresh.childNodes);
  part.querySelector(".bracket")?.scrollTo({ left: scrolled });
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  return true;
}

const isOver = ["finished", "cancelled"].includes(event.dataset.status ?? "");
const everyMs = Math.max(
  isOver ? EVERY_MS_ONCE_OVER : EVERY_MS,
  Math.min(Number(event.dataset.entrants) * MS_PER_ENTRANT, LONGEST_MS),
);
poll(refresh, everyMs);
