/** An exam's report: copy its link or its badge, and follow it while it runs. */
import { required } from "../js/dom.js";
import { markupIn } from "../js/markup.js";
import "../site/copy.js";
import { showLocalTimes } from "../site/local-times.js";
import { poll } from "../site/polling.js";

const LOOK_EVERY_MS = 2000;

async function look() {
  const report = required("#report");
  const { live, revision = "" } = report.dataset;
  if (!live) return;
  const query = new URLSearchParams(location.search);
  query.set("revision", revision);
  const reply = await fetch(`${live}?${query}`);
  if (reply.status === 404) location.reload();
  if (reply.status !== 200) return;
  const fresh = await markupIn(reply);
  const focused = report.querySelector(":focus")?.getAttribute("href");
  report.replaceWith(required("#report", fresh));
  showLocalTimes();
  const links = [...required("#report").querySelectorAll("a")];
  links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
  redrawBadge(revision);
}

/** @param {string} revision Makes it a new address, which the browser has not kept. */
function redrawBadge(revision) {
  const badge = /** @type {HTMLImageElement} */ (required("[data-badge]"));
  const address = new URL(badge.src);
  address.searchParams.set("after", revision);
  badge.src = address.href;
}

if (required("#report").dataset.live) poll(look, LOOK_EVERY_MS);
