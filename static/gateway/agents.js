/** The agents' pages: copy a key, confirm a rotation, and keep the delivery log fresh. */
import "../site/copy.js";
import { poll } from "../site/polling.js";

const LOG_EVERY_MS = 2000;

/** @param {HTMLElement} button */
function confirmFirst(button) {
  button.addEventListener("click", (event) => {
    if (!confirm(button.dataset.confirm)) event.preventDefault();
  });
}

/** @param {ParentNode} rows */
function newestIn(rows) {
  return rows.querySelector("[data-delivery]")?.getAttribute("data-delivery");
}

/** @param {HTMLElement} log */
function keepFresh(log) {
  const isBeingRead = () => log.querySelector("[open]") || log.contains(document.activeElement);
  poll(async () => {
    if (isBeingRead()) return;
    const reply = await fetch(`${log.dataset.log}${location.search}`, { redirect: "error" });
    const rows = new DOMParser().parseFromString(await reply.text(), "text/html").body;
    if (reply.ok && !isBeingRead() && newestIn(rows) !== newestIn(log)) {
      log.replaceChildren(...rows.childNodes);
    }
  }, LOG_EVERY_MS);
}

/**
 * @param {string} selector
 * @param {(element: HTMLElement) => void} enhance
 */
function each(selector, enhance) {
  for (const element of document.querySelectorAll(selector)) {
    if (element instanceof HTMLElement) enhance(element);
  }
}

each("[data-confirm]", confirmFirst);
each("[data-log]", keepFresh);
