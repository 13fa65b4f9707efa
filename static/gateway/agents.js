/** The agents' pages: copy a key, confirm a rotation, and keep the delivery log fresh. */
import { all } from "../js/dom.js";
import { fetchMarkup } from "../js/markup.js";
import "../site/confirm.js";
import "../site/copy.js";
import { poll } from "../site/polling.js";

const LOG_EVERY_MS = 2000;

/** @param {ParentNode} rows */
function newestIn(rows) {
  return rows.querySelector("[data-delivery]")?.getAttribute("data-delivery");
}

/** @param {HTMLElement} log */
function keepFresh(log) {
  const isBeingRead = () => log.querySelector("[open]") || log.contains(document.activeElement);
  poll(async () => {
    if (isBeingRead()) return;
    const address = `${log.dataset.log}${location.search}`;
    const rows = (await fetchMarkup(address, { redirect: "error" })).body;
    if (!isBeingRead() && newestIn(rows) !== newestIn(log)) log.replaceChildren(...rows.childNodes);
  }, LOG_EVERY_MS);
}

all("[data-log]").forEach(keepFresh);
