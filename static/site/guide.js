/** Puts a Copy button on each block of code in the guide. */
import { html } from "../js/dom.js";

const CONFIRMATION_MS = 1500;

// Browsers offer the clipboard only to pages on HTTPS or localhost.
for (const block of navigator.clipboard ? document.querySelectorAll(".prose pre") : []) {
  const snippet = html("div", { class: "snippet" });
  const button = html("button", { class: "button small" }, gettext("Copy"));
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(block.textContent);
    button.textContent = gettext("Copied");
    setTimeout(() => (button.textContent = gettext("Copy")), CONFIRMATION_MS);
  });
  const scroller = block.parentElement ?? block;
  scroller.replaceWith(snippet);
  snippet.append(scroller, button);
}
