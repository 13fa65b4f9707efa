/** Once imported, keeps each part with `data-refresh` as that address has it, while it is seen. */
import { poll } from "./polling.js";

/** @param {HTMLElement} part */
function keepFresh(part) {
  const { refresh = "", every } = part.dataset;
  let isAsLoaded = !document.hidden;

  async function look() {
    if (isAsLoaded) return void (isAsLoaded = false);
    const response = await fetch(refresh);
    if (!response.ok) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.getElementById(part.id);
    if (!fresh) return location.reload(); // They have signed out.
    // Redrawing would take the keyboard's focus away.
    if (fresh.isEqualNode(part) || part.querySelector(":focus-visible")) return;
    part.replaceChildren(...fresh.childNodes);
  }

  poll(look, 1000 * Number(every));
}

for (const part of document.querySelectorAll("[data-refresh]")) {
  keepFresh(/** @type {HTMLElement} */ (part));
}
