import { Refusal } from "../js/api.js";
import { html, required } from "../js/dom.js";

const NOTICE_MS = 5000;
const SPOKEN_LINES_KEPT = 4;

const notice = required("#notice");
const spoken = required("#spoken");
const dialog = /** @type {HTMLDialogElement} */ (required("#question"));
let noticeTimer = 0;

/** @param {string} text empty takes the notice down */
export function notify(text) {
  clearTimeout(noticeTimer);
  notice.replaceChildren(...(text ? [html("p", {}, text)] : []));
  noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}

/** @param {string} [text] of a threat, which stays until it is replaced; empty takes it down */
export function warn(text = "") {
  const warning = required("#warning");
  if (warning.textContent === text) return;
  warning.textContent = text;
  if (text) announce(text);
}

/** @param {unknown} error from a call to the API */
export function reasonFor(error) {
  return error instanceof Refusal ? error.message : gettext("The server can't be reached.");
}

/** @param {unknown} [error] */
export const notifyOfFailure = (error) => notify(reasonFor(error));

/** @param {string} text */
export function announce(text) {
  spoken.append(html("p", {}, text));
  if (spoken.childElementCount > SPOKEN_LINES_KEPT) spoken.firstElementChild?.remove();
}

export function forgetNotices() {
  notify("");
  spoken.replaceChildren();
}

/**
 * Asks in a dialog. With a `link` in place of `confirm`, it explains and offers a way on.
 * @param {{title: string, text: string, confirm?: string, danger?: boolean, link?: {label: string, href: string}}} question
 * @returns {Promise<boolean>}
 */
export function ask({ title, text, confirm = "", danger = false, link }) {
  if (dialog.open) return Promise.resolve(false);
  const yes = link
    ? html("a", { class: "button primary", href: link.href }, link.label)
    : html("button", { class: `button ${danger ? "danger" : "primary"}`, value: "yes" }, confirm);
  required("h2", dialog).textContent = title;
  required("p", dialog).textContent = text;
  required("[data-answer]", dialog).replaceChildren(yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

export function withdrawQuestion() {
  dialog.close("");
}
