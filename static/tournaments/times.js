/** Countdowns that keep to the server's clock. */
import { required } from "../js/dom.js";
import { timeLeftInWords } from "../site/countdown.js";

const serverAheadMs = Date.parse(required("[data-now]").dataset.now ?? "") - Date.now();

export function showCountdowns() {
  for (const clock of document.querySelectorAll("[data-countdown]")) {
    const endsAt = Date.parse(clock.getAttribute("data-countdown") ?? "");
    clock.textContent = timeLeftInWords(endsAt - serverAheadMs - Date.now());
  }
}
