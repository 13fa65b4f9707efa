/** What every page does: the theme switch, the header's menus and the inbox. */
import { all } from "../js/dom.js";
import "../notifications/every-page.js";
import { watchInbox } from "./inbox.js";
import { switchTheme } from "./theme.js";

/** @param {HTMLDetailsElement} menu */
function closeWhenLeft(menu) {
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, (event) => {
      if (!event.composedPath().includes(menu)) menu.open = false;
    });
  }
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}

for (const button of all("[data-switch-theme]")) button.addEventListener("click", switchTheme);
for (const menu of all("details.header-menu")) closeWhenLeft(/** @type {HTMLDetailsElement} */ (menu));
if (document.querySelector("[data-entrant-bar]")) watchInbox();
// Only after the page's own scripts, which may note the server's text.
addEventListener("DOMContentLoaded", async () => {
  if (document.querySelector("time[data-local]"))
    (await import("./local-times.js")).showLocalTimes();
});
