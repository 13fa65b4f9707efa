/** Once imported, keeps each part with `data-refresh` as that address has it, while it is seen. */
import { all } from "../js/dom.js";
import { fetchMarkup } from "../js/markup.js";
import { poll } from "./polling.js";

/** @param {HTMLElement} part */
function keepFresh(part) {
  const { refresh = "", every } = part.dataset;
  let isAsLoaded = !document.hidden;

  async function look() {
    if (isAsLoaded) return void (isAsLoaded = false);
    const fresh = (await fetchMarkup(refresh)).getElementById(part.id);
    if (!fresh) return location.reload(); // They have signed out.
    // Redrawing would take the keyboard's focus away.
    if (fresh.isEqualNode(part) || part.querySelector(":focus-visible")) return;
    part.replaceChildren(...fresh.childNodes);
  }

  poll(look, 1000 * Number(every));
}

all("[data-refresh]").forEach(keepFresh);
