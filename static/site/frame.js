/** What every page does: the theme switch, the header's menus and the inbox. */
import { watchInbox } from "./inbox.js";
import { switchTheme } from "./theme.js";

const RESUBMIT_AFTER_MS = 3000;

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

/**
 * A double click must not start two games.
 * @param {Element} form
 */
function submitOnce(form) {
  let sentAt = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < RESUBMIT_AFTER_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });
}

document.querySelectorAll("form[data-once]").forEach(submitOnce);
for (const button of document.querySelectorAll("[data-switch-theme]")) {
  button.addEventListener("click", switchTheme);
}
for (const menu of document.querySelectorAll("details.header-menu")) {
  closeWhenLeft(/** @type {HTMLDetailsElement} */ (menu));
}
if (document.querySelector("[data-entrant-bar]")) watchInbox();
