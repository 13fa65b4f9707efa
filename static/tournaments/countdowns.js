/** Once imported, counts down to each `data-countdown`, by the server's clock. */
import { all, required } from "../js/dom.js";
import { timeLeftInWords } from "../site/countdown.js";

const TICK_MS = 250;

const serverAheadMs = Date.parse(required("[data-now]").dataset.now ?? "") - Date.now();

export function showCountdowns() {
  for (const clock of all("[data-countdown]")) {
    const endsAt = Date.parse(clock.dataset.countdown ?? "");
    clock.textContent = timeLeftInWords(endsAt - serverAheadMs - Date.now());
  }
}

// The first tick waits for the page's own script, which notes the server's text.
setTimeout(showCountdowns);
setInterval(showCountdowns, TICK_MS);
